//! PNG pictures and GIF animations.

use serde_json::json;

use crate::harness::naive::{Dice, Matrix, step};
use crate::harness::{Reply, Server};

/// The pixels, as palette indices.
fn png(reply: &Reply) -> Matrix {
    assert_eq!(
        (reply.status, reply.header("content-type")),
        (200, "image/png")
    );
    let mut reader = png::Decoder::new(std::io::Cursor::new(&reply.body))
        .read_info()
        .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    bytes
        .chunks(frame.line_size)
        .map(|row| {
            (0..frame.width as usize)
                .map(|x| row[x / 8] >> (7 - x % 8) & 1)
                .collect()
        })
        .collect()
}

fn gif(reply: &Reply) -> Vec<Matrix> {
    assert_eq!(
        (reply.status, reply.header("content-type")),
        (200, "image/gif")
    );
    let frames = gif::Decoder::new(&reply.body[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap);
    frames
        .map(|frame| {
            frame
                .buffer
                .chunks(frame.width.into())
                .map(<[u8]>::to_vec)
                .collect()
        })
        .collect()
}

fn enlarged(board: &Matrix, scale: usize) -> Matrix {
    let row = |y: usize| {
        (0..board[0].len() * scale)
            .map(|x| board[y / scale][x / scale])
            .collect()
    };
    (0..board.len() * scale).map(row).collect()
}

#[tokio::test]
async fn a_picture_is_the_last_board_at_its_scale() {
    let server = Server::new("").await;
    let board = Dice(4).matrix(11, 6);
    let expected = step(&step(&board, "B3/S23", false), "B3/S23", false);
    for (given, scale) in [(Some(1), 1), (Some(3), 3), (Some(70), 70), (None, 32)] {
        let reply = server
            .step_as(
                "image/png",
                json!({"board": board, "generations": 2, "scale": given}),
            )
            .await;
        assert_eq!(png(&reply), enlarged(&expected, scale));
    }
    let session = server.create(json!({"board": board, "paused": true})).await;
    let window = vec![board[2][1..4].to_vec()];
    assert_eq!(
        png(&server
            .get(&format!("{session}/board.png?scale=2&window=1,2,3,1"))
            .await),
        enlarged(&window, 2)
    );
    assert!(
        png(&server.step_as("image/png", "[]").await)
            .concat()
            .iter()
            .all(|&pixel| pixel == 0)
    );
}

#[tokio::test]
async fn a_huge_board_is_reduced_and_its_live_cells_stay_visible() {
    let server = Server::new("").await;
    let corners = |side: u64| json!({"points": [[0, 0], [side - 1, side - 1]], "generations": 0});
    let mut finite = corners(8192);
    finite["width"] = 8192.into();
    finite["height"] = 8192.into();
    for body in [finite, corners(1 << 40)] {
        let pixels = png(&server.step_as("image/png", body).await);
        let live = pixels.concat().iter().filter(|&&pixel| pixel == 1).count();
        assert_eq!(
            (pixels.len(), pixels[0][0], pixels[2047][2047], live),
            (2048, 1, 1, 2)
        );
    }
}

#[tokio::test]
async fn an_animation_of_the_plane_keeps_one_frame_of_reference() {
    let body = json!({"pattern": "glider", "generations": 12, "every": 4, "scale": 1});
    let frames = gif(&Server::new("").await.step_as("image/gif", body).await);
    let glider_at = |offset: usize| {
        let mut board = vec![vec![0; 5]; 5];
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
            .iter()
            .for_each(|(x, y)| board[y + offset][x + offset] = 1);
        board
    };
    assert_eq!(frames, [0, 1, 2].map(glider_at));
}

#[tokio::test]
async fn pixel_limits_are_checked_before_any_work() {
    let server = Server::new("--max-pixels 10000").await;
    let soup = |generations: u64, scale: u64| json!({"random": {}, "width": 50, "height": 50, "generations": generations, "scale": scale});
    server
        .step_as("image/png", soup(9, 3))
        .await
        .assert_problem(422, "limit_exceeded", &["150×150", "--max-pixels"]);
    server
        .step_as("image/gif", soup(65, 2))
        .await
        .assert_problem(422, "limit_exceeded", &["--max-pixels"]);
    assert_eq!(server.metric("life_cell_updates_total").await, 0.0);
    assert_eq!(
        gif(&server.step_as("image/gif", soup(64, 2)).await).len(),
        64
    );
}

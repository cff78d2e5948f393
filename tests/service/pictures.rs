//! PNG pictures, GIF animations and SVG drawings.

use serde_json::json;
use sha2::{Digest, Sha256};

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

/// Each pixel as red, green, blue and opacity.
fn png_colors(reply: &Reply) -> Vec<Vec<[u8; 4]>> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&reply.body));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    bytes
        .chunks(frame.line_size)
        .map(|row| row.as_chunks().0.to_vec())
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

#[tokio::test]
async fn a_picture_has_its_colours_its_grid_and_its_margin() {
    let server = Server::new("").await;
    let look = "colors=transparent,rgb(1,2,3)&grid_color=f80&margin=1";
    let picture = async |scale: usize| {
        png_colors(
            &server
                .get(&format!("/step.png?pattern=block&{look}&scale={scale}"))
                .await,
        )
    };
    let expected = |scale: usize, has_grid: bool| -> Vec<Vec<_>> {
        let is_line = |at: usize| has_grid && at > 0 && at.is_multiple_of(scale);
        let is_block = |at: usize| (1..3).contains(&(at / scale));
        let pixel = |x, y| match (is_line(x) || is_line(y), is_block(x) && is_block(y)) {
            (true, _) => [0xff, 0x88, 0, 0xff],
            (false, true) => [1, 2, 3, 0xff],
            (false, false) => [0; 4],
        };
        (0..4 * scale)
            .map(|y| (0..4 * scale).map(|x| pixel(x, y)).collect())
            .collect()
    };
    assert_eq!(picture(4).await, expected(4, true));
    assert_eq!(picture(3).await, expected(3, false));
}

#[tokio::test]
async fn an_animation_starts_late_and_keeps_its_pace() {
    let reply = Server::new("")
        .await
        .get("/step.gif?pattern=blinker&start=101&generations=130&fps=30")
        .await;
    let frames = gif::Decoder::new(&reply.body[..]).unwrap().into_iter();
    let delays: Vec<u16> = frames.map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum()), (30, 100));
}

#[tokio::test]
async fn styles_tell_births_deaths_and_ages_apart() {
    let server = Server::new("").await;
    let blinker = async |style: &str| {
        let fields =
            json!({"rows": [".O.", ".O.", ".O."], "generations": 3, "scale": 1, "style": style});
        gif(&server.step_as("image/gif", fields).await)
    };
    let distinct = |shades: &[u8]| {
        shades
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len()
    };

    let frame = &blinker("changes").await[1];
    let [never_alive, born, died, survivor] = [frame[0][0], frame[0][1], frame[1][0], frame[1][1]];
    assert_eq!(distinct(&[never_alive, born, died, survivor]), 4);
    assert_eq!((frame[2][1], frame[1][2]), (born, died));

    let frames = blinker("age").await;
    assert_eq!(
        distinct(&[frames[0][1][1], frames[1][1][1], frames[2][1][1]]),
        3
    );
    assert_eq!(frames[2][1][0], frames[0][1][1]);
    assert_eq!(frames[2][0][1], frames[2][0][0]);
}

#[tokio::test]
async fn a_drawing_has_a_rectangle_for_each_run_and_none_of_the_clients_text() {
    let server = Server::new("").await;
    let svg = server
        .get("/step.svg?pattern=glider&generations=0&colors=white,NAVY")
        .await
        .text();
    assert!(
        svg.contains(r##"viewBox="0 0 3 3""##) && svg.contains(r##"fill="#ffffff""##),
        "{svg}"
    );
    assert!(
        svg.contains(r##"fill="#000080" d="M1 0h1v1h-1zM2 1h1v1h-1zM0 2h3v1h-3z""##),
        "{svg}"
    );

    for field in ["colors", "grid_color"] {
        let fields = json!({"pattern": "glider", field: r#"red"/><script>"#});
        let reply = server.step_as("image/svg+xml", fields).await;
        reply.assert_problem(422, "invalid_request", &[field, "not a colour"]);
    }
}

/// The digests are of the answers of release 2.
#[tokio::test]
async fn with_no_new_field_the_bytes_are_as_released() {
    let server = Server::new("").await;
    for (accept, digest) in [
        ("image/png", "ab9317add05d13da"),
        ("image/gif", "772672e249601a14"),
    ] {
        let reply = server
            .step_as(accept, json!({"pattern": "acorn", "generations": 40}))
            .await;
        let hex: String = Sha256::digest(reply.body)
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(hex[..16], *digest, "{accept}");
    }
}

//! A PNG as the source.

use png::{BitDepth, ColorType};
use serde_json::{Value, json};

use crate::harness::naive::Dice;
use crate::harness::{Reply, Server};

const GLIDER: [&str; 3] = [".O..", "..O.", "OOO."];

/// A picture in which each symbol of `rows` is a square of `scale` pixels.
fn picture(rows: &[&str], scale: usize, color: ColorType, ink: &[u8], paper: &[u8]) -> Vec<u8> {
    let (width, height) = (rows[0].len() * scale, rows.len() * scale);
    let is_ink =
        |index: usize| rows[index / width / scale].as_bytes()[index % width / scale] == b'O';
    let pixels = (0..width * height).flat_map(|index| if is_ink(index) { ink } else { paper });

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(color);
    encoder.set_depth(if ink.len() > color.samples() {
        BitDepth::Sixteen
    } else {
        BitDepth::Eight
    });
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(&pixels.copied().collect::<Vec<_>>())
        .unwrap();
    writer.finish().unwrap();
    file
}

async fn read(server: &Server, query: &str, file: &[u8]) -> Reply {
    server
        .send(
            "POST",
            &format!("/step?generations=0&format=rows&{query}"),
            &[],
            file,
        )
        .await
}

fn rows(reply: &Reply) -> Value {
    reply.ok()["boards"][0]["rows"].clone()
}

#[tokio::test]
async fn the_commoner_tone_and_what_is_transparent_are_dead() {
    let server = Server::new("").await;
    let inks_and_papers: [(_, &[u8], &[u8]); 7] = [
        (ColorType::Grayscale, &[0], &[255]),
        (ColorType::Grayscale, &[255], &[0]),
        (ColorType::Grayscale, &[0x20, 0], &[0x90, 0xff]),
        (ColorType::Rgb, &[200, 0, 0], &[255, 255, 230]),
        (ColorType::Rgba, &[0, 0, 0, 255], &[0, 0, 0, 0]),
        (ColorType::Rgba, &[255, 255, 255, 255], &[0, 0, 0, 0]),
        (ColorType::GrayscaleAlpha, &[90, 200], &[90, 20]),
    ];
    for (color, ink, paper) in inks_and_papers {
        let file = picture(&GLIDER, 1, color, ink, paper);
        assert_eq!(
            rows(&read(&server, "", &file).await),
            json!(GLIDER),
            "{ink:?} on {paper:?}"
        );
        assert_eq!(
            rows(&read(&server, "invert", &file).await),
            json!(["O.OO", "OO.O", "...O"])
        );
    }
}

#[tokio::test]
async fn shrinking_goes_by_the_majority() {
    let server = Server::new("").await;
    let file = picture(
        &["OOO..", "OO..O", "O....", "OO..."],
        1,
        ColorType::Grayscale,
        &[0],
        &[255],
    );
    assert_eq!(
        rows(&read(&server, "shrink=2", &file).await),
        json!(["O..", "O.."])
    );
    let enlarged = picture(&GLIDER, 9, ColorType::Grayscale, &[0], &[255]);
    assert_eq!(
        rows(&read(&server, "shrink=9", &enlarged).await),
        json!(GLIDER)
    );
}

#[tokio::test]
async fn a_picture_of_a_session_starts_the_same_session() {
    let server = Server::new("").await;
    let fields = json!({"random": {"density": 0.3}, "width": 70, "height": 20, "paused": true});
    let original = server.create(fields).await;
    let file = server
        .get(&format!("{original}/board.png?scale=3&colors=white,navy"))
        .await
        .body;
    let copy = server
        .send("POST", "/sessions?shrink=3&paused", &[], file)
        .await;
    assert_eq!(
        copy.ok()["board"],
        server.get(&original).await.ok()["board"]
    );
}

#[tokio::test]
async fn the_size_is_checked_before_any_pixel_is_read() {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, 1 << 30, 1 << 30).write_header());
    let reply = read(&Server::new("").await, "shrink=1000", &file).await;
    reply.assert_problem(
        422,
        "limit_exceeded",
        &["1073741824×1073741824", "--max-pixels"],
    );
}

#[tokio::test]
async fn a_damaged_picture_is_refused_or_read_as_it_was() {
    let server = Server::new("").await;
    let file = picture(&GLIDER, 1, ColorType::Grayscale, &[0], &[255]);
    read(&server, "", &file[..50])
        .await
        .assert_problem(422, "invalid_board", &["cut off"]);
    let without_line_ends: Vec<u8> = file
        .iter()
        .copied()
        .filter(|byte| !b"\r\n".contains(byte))
        .collect();
    read(&server, "", &without_line_ends).await.assert_problem(
        422,
        "invalid_board",
        &["--data-binary"],
    );

    let mut dice = Dice(2);
    for place in 0..file.len() {
        let mut damaged = file.clone();
        damaged[place] ^= 1 << dice.below(8);
        let reply = read(&server, "", &damaged).await;
        assert!(
            reply.status == 422 || rows(&reply) == json!(GLIDER),
            "byte {place}"
        );
    }
}

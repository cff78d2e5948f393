//! `reduce`: one cell for each square of many.

use serde_json::json;

use crate::harness::Server;
use crate::harness::naive::{Dice, Points, matrix, points};

#[tokio::test]
async fn a_cell_is_alive_if_any_of_its_square_is() {
    let server = Server::new("").await;
    let mut dice = Dice(8);
    for round in 0..120 {
        let is_finite = round % 3 == 0;
        let spread: u64 = if is_finite {
            300
        } else {
            dice.pick(&[20, 3000, 1 << 45])
        };
        let reduce: u64 = spread.next_power_of_two() << 1 >> dice.below(6);
        let shift = if is_finite {
            0
        } else {
            dice.below(spread) as i64 - spread as i64
        };
        let cells: Points = (0..40)
            .map(|_| (dice.below(spread) as i64, dice.below(spread) as i64))
            .collect();
        let mut fields =
            json!({"points": cells, "x": shift, "y": shift, "generations": 0, "reduce": reduce});
        if is_finite {
            (fields["width"], fields["height"]) = (spread.into(), spread.into());
        }
        if round % 2 == 0 {
            fields["window"] = format!("{0},{0},{1},{1}", shift + 3, spread / 2).into();
        }

        let listed = server.post("/step?format=points", &fields).await.ok()["boards"][0].clone();
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| listed["bounds"][name].as_i64().unwrap());
        let step = reduce as i64;
        assert!(
            [left, top, width, height]
                .iter()
                .all(|edge| edge % step == 0),
            "{fields}"
        );
        let is_shown = |&(x, y): &(i64, i64)| {
            (left..left + width).contains(&x) && (top..top + height).contains(&y)
        };
        let shown = cells
            .iter()
            .map(|(x, y)| (x + shift, y + shift))
            .filter(is_shown);
        let expected: Points = shown
            .map(|(x, y)| (x.div_euclid(step), y.div_euclid(step)))
            .collect();
        assert_eq!(points(&listed), expected, "{fields}");
        assert_eq!(listed["population"], cells.len());

        let row = |y| {
            (0..width / step)
                .map(|x| u8::from(expected.contains(&(left / step + x, top / step + y))))
                .collect::<Vec<_>>()
        };
        let grid = server.post("/step?format=matrix", &fields).await.ok();
        assert_eq!(
            matrix(&grid["boards"][0]),
            (0..height / step).map(row).collect::<Vec<_>>()
        );
    }
}

#[tokio::test]
async fn the_bounds_are_widened_as_little_as_will_do() {
    let server = Server::new("").await;
    let session = server
        .create(json!({"points": [[0, 0], [9, 5]], "width": 10, "height": 6, "paused": true}))
        .await;
    let answer = server
        .get(&format!("{session}?reduce=4&format=rows"))
        .await
        .ok();
    assert_eq!(
        answer["bounds"],
        json!({"x": 0, "y": 0, "width": 12, "height": 8})
    );
    assert_eq!(answer["rows"], json!(["O..", "..O"]));
    assert_eq!(
        server
            .get(&format!("{session}/board.bin?reduce=4"))
            .await
            .body,
        [0x80, 0x20]
    );
    assert_eq!(
        server
            .get(&format!("{session}/board.txt?reduce=2^3&window=-1,0,2,1"))
            .await
            .text(),
        ".O\n"
    );
    server
        .get(&format!("{session}?reduce=3"))
        .await
        .assert_problem(422, "invalid_request", &["`reduce`", "power of two"]);
}

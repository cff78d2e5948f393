//! What the stateless routes do, with no HTTP in it, so that anything can call them.
//!
//! Each has a `FORM` of its fields and a `Plan`. `Plan::read` checks the values that were given,
//! and `Plan::run` does the work within a job and returns the bytes of the answer.

pub(crate) mod analyze;
pub(crate) mod batch;
pub(crate) mod census;
mod objects;
pub(crate) mod patterns;
pub(crate) mod rules;
mod schedule;
pub(crate) mod step;

#[cfg(test)]
mod tests {
    use bytes::Bytes;
    use serde_json::{Value, json};

    use super::*;
    use crate::compute::{CHECKS, Compute, Job};
    use crate::config::Limits;
    use crate::wire::input::body::Carriage;
    use crate::wire::input::form::Form;
    use crate::wire::input::values::Values;
    use crate::wire::media::Media;

    fn job() -> Job {
        Job::new(&Compute::new(1, Limits::defaults(), Default::default()))
    }

    fn values(form: &'static Form, fields: &[(&str, &str)]) -> Values {
        let mut values = Values::new(form);
        for (name, text) in fields {
            values.read_text(name, text).unwrap();
        }
        values
    }

    fn json(answer: &[u8]) -> Value {
        serde_json::from_slice(answer).unwrap()
    }

    #[test]
    fn a_file_is_stepped_with_no_server() {
        let job = job();
        let mut values = values(&step::FORM, &[("generations", "400")]);
        let glider = Bytes::from("x = 3, y = 3\nbo$2bo$3o!\n");
        values.read_body(&glider, Carriage::Intact, &job).unwrap();

        let written = step::Plan::read(values, Media::Text)
            .unwrap()
            .run(&job)
            .unwrap();
        assert_eq!(
            written.bytes,
            "#CXRLE Pos=100,100\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
        );
    }

    #[test]
    fn every_long_body_is_read_with_checks_of_its_job() {
        let many = |text: &str| text.repeat(9 << 20);
        for (form, field, value) in [
            (&step::FORM, "board", format!("[[{}0]]", many("0,"))),
            (&step::FORM, "rows", format!(r#"["{}"]"#, many("O"))),
            (
                &step::FORM,
                "rows",
                format!(r#"[{}""]"#, r#""O","#.repeat(3 << 20)),
            ),
            (
                &step::FORM,
                "points",
                format!("[{}[0,0]]", "[0,0],".repeat(1 << 19)),
            ),
            (&batch::FORM, "boards", format!("[[[{}0]]]", many("0,"))),
            (
                &batch::FORM,
                "boards",
                format!("[{}[[0]]]", "[[0]],".repeat(1 << 19)),
            ),
        ] {
            let job = job();
            let body = Bytes::from(format!(r#"{{"{field}":{value}}}"#));
            CHECKS.set(0);
            let mut values = Values::new(form);
            values.read_body(&body, Carriage::Intact, &job).unwrap();
            assert!(
                CHECKS.get() >= 2,
                "{field} {value:.9}: {} checks",
                CHECKS.get()
            );
        }
    }

    #[test]
    fn a_pattern_is_analysed_with_no_server() {
        let plan = analyze::Plan::read(values(&analyze::FORM, &[("pattern", "diehard")])).unwrap();
        let fate = json(&plan.run(&job()).unwrap());
        assert_eq!(
            [&fate["kind"], &fate["settled_at"]],
            [&json!("dies"), &json!(130)]
        );
    }

    #[test]
    fn soups_are_searched_with_no_server() {
        // Soups 1 to 3 of the engine's `soups.txt`.
        let fields = [("seed", "k_lifeserver"), ("first", "1"), ("soups", "3")];
        let plan = census::Plan::read(values(&census::FORM, &fields)).unwrap();
        assert_eq!(json(&plan.run(&job()).unwrap())["objects"], 20);
    }
}

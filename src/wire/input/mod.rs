//! From a client's text to checked fields and cells.
//!
//! A [`Form`](form::Form) lists the [`Field`](field::Field)s that an operation takes. Reading a
//! query or a body against it gives [`Values`](values::Values), from which the operation takes each
//! field.

mod blueprint;
pub(crate) mod boards;
pub(crate) mod body;
pub(crate) mod cursor;
pub(crate) mod field;
pub(crate) mod fields;
pub(crate) mod form;
pub(crate) mod points;
pub(crate) mod rule;
pub(crate) mod scalars;
pub(crate) mod sources;

pub(crate) mod look;
pub(crate) mod unpack;
pub(crate) mod values;

//! Describing answers that are not JSON, in ways that client generators can use.

use utoipa::openapi::schema::{AllOfBuilder, KnownFormat, SchemaFormat, SchemaType, Type};
use utoipa::openapi::{Content, ObjectBuilder, RefOr, Response, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::http::response::{BYTES, JSON};

/// A body that is not text.
pub(crate) struct Binary;

impl ToSchema for Binary {}

impl PartialSchema for Binary {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)))
            .into()
    }
}

/// `own`, and what every string meets and no object can. TypeScript's generators join the types of
/// all of an answer's media, and make `never` of this one, which leaves the type of the JSON. It
/// has no name, since Python's generator would fail to make a class of it.
fn not_json(own: RefOr<Schema>) -> RefOr<Schema> {
    let demand = |kind: Type| {
        let field = ObjectBuilder::new().schema_type(kind);
        ObjectBuilder::new()
            .schema_type(SchemaType::AnyValue)
            .property("is", field)
            .required("is")
    };
    let doc = "The rest keeps this out of the type that is generated for a JSON answer.";
    AllOfBuilder::new()
        .item(own)
        .item(demand(Type::Null))
        .item(demand(Type::Boolean))
        .description(Some(doc))
        .into()
}

pub(super) fn suit_generators(response: &mut Response) {
    let content = &mut response.content;
    if content.contains_key(JSON) {
        for (_, other) in content.iter_mut().filter(|(media, _)| *media != JSON) {
            let RefOr::T(other) = other else { continue };
            other.schema = other.schema.take().map(not_json);
        }
    } else if content.contains_key("image/png") {
        // The only binary type that Python's generator knows.
        content.insert(BYTES.into(), Content::new(Some(Binary::schema())).into());
    }
}

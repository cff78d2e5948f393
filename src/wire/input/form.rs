//! The fields that an operation takes. One table drives both the reading of a request and the
//! OpenAPI document.

use utoipa::openapi::ObjectBuilder;
use utoipa::openapi::schema::AdditionalProperties;

use super::field::AnyField;

use crate::error::{Code, Result, quote};
use crate::suggest::did_you_mean;

pub(crate) type Fields = &'static [&'static dyn AnyField];

pub(crate) struct Form {
    pub(crate) fields: &'static [Fields],
    /// A JSON body that works.
    pub(crate) example: &'static str,
    /// Whether a request may say nothing at all. Any body may be empty if the query is not.
    pub(crate) body_optional: bool,
}

impl Form {
    /// The form of a route with no body.
    pub(crate) const fn query(fields: &'static [Fields]) -> Self {
        Self {
            fields,
            example: "",
            body_optional: true,
        }
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = &'static dyn AnyField> + Clone {
        self.fields.iter().copied().flatten().copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<&'static dyn AnyField> {
        if let Some(field) = self
            .fields()
            .find(|field| field.name().eq_ignore_ascii_case(name))
        {
            return Ok(field);
        }

        let known: Vec<_> = self.fields().map(AnyField::name).collect();
        let advice = if known.is_empty() {
            "this route takes none".into()
        } else {
            let question = did_you_mean(name, &known);
            format!("{question}the fields are {}", known.join(", "))
        };
        Err(Code::InvalidRequest.error(format!("unknown field {}; {advice}", quote(name))))
    }

    pub(super) fn has(&self, field: &dyn AnyField) -> bool {
        self.fields().any(|own| own.name() == field.name())
    }

    pub(crate) fn object_schema(&self) -> ObjectBuilder {
        let object = self.fields().fold(ObjectBuilder::new(), |object, field| {
            object.property(field.name(), field.schema())
        });
        object.additional_properties(Some(AdditionalProperties::FreeForm(false)))
    }
}

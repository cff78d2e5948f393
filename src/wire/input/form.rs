//! The fields that a route takes. One table drives both the reading and the OpenAPI document.

use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::field::AnyField;
use super::suggest::did_you_mean;
use crate::error::{Code, Result, quote};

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

    fn fields(&self) -> impl Iterator<Item = &'static dyn AnyField> + Clone {
        self.fields.iter().copied().flatten().copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<&'static dyn AnyField> {
        self.fields()
            .find(|field| field.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let known: Vec<_> = self.fields().map(AnyField::name).collect();
                let advice = match did_you_mean(name, known.iter().copied()) {
                    _ if known.is_empty() => "this route takes none".into(),
                    question => format!("{question}the fields are {}", known.join(", ")),
                };
                Code::InvalidRequest.error(format!("unknown field {}; {advice}", quote(name)))
            })
    }

    pub(crate) fn parameters(&self) -> Vec<Parameter> {
        let fields = self.fields().filter(|field| field.fits_in_query());
        let parameter = |name, mut schema| {
            // Of a choice, a query can hold only the last and plainest.
            if let Schema::AnyOf(choice) = &mut schema
                && let Some(RefOr::T(Schema::Object(plain))) = choice.items.pop()
            {
                schema = ObjectBuilder::from(plain)
                    .description(choice.description.take())
                    .build()
                    .into();
            }
            let description = if let Schema::Object(object) = &mut schema {
                object.description.take()
            } else {
                None
            };
            let parameter = ParameterBuilder::new()
                .name(name)
                .parameter_in(ParameterIn::Query);
            parameter
                .description(description)
                .schema(Some(schema))
                .build()
        };
        fields
            .map(|field| parameter(field.name(), field.schema()))
            .collect()
    }

    pub(crate) fn object_schema(&self) -> ObjectBuilder {
        let object = self.fields().fold(ObjectBuilder::new(), |object, field| {
            object.property(field.name(), field.schema())
        });
        object.additional_properties(Some(AdditionalProperties::FreeForm(false)))
    }

    pub(crate) fn body_schema(&self) -> RefOr<Schema> {
        self.object_schema()
            .examples(serde_json::from_str::<serde_json::Value>(self.example).ok())
            .into()
    }
}

/// Names a [`Form`] with a type, which is how utoipa refers to parameters and bodies.
macro_rules! form {
    ($name:ident = $form:expr) => {
        pub(crate) struct $name;

        impl $name {
            pub(crate) const FORM: Form = $form;
        }

        impl utoipa::IntoParams for $name {
            fn into_params(
                _: impl Fn() -> Option<utoipa::openapi::path::ParameterIn>,
            ) -> Vec<utoipa::openapi::path::Parameter> {
                Self::FORM.parameters()
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                Self::FORM.body_schema()
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}

pub(crate) use form;

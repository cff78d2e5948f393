//! A [`Form`] in the document: as the parameters of a query, and as the schema of a body.

use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use crate::wire::input::field::AnyField;
use crate::wire::input::form::Form;

pub(crate) fn parameters(form: &Form) -> Vec<Parameter> {
    form.fields()
        .filter(|field| field.fits_in_query())
        .map(parameter)
        .collect()
}

fn parameter(field: &dyn AnyField) -> Parameter {
    let mut schema = field.schema();
    // Of a choice, a query can hold only the last and plainest.
    if let Schema::AnyOf(choice) = &mut schema
        && let Some(RefOr::T(Schema::Object(plain))) = choice.items.pop()
    {
        schema = ObjectBuilder::from(plain)
            .description(choice.description.take())
            .build()
            .into();
    }
    let description = match &mut schema {
        Schema::Object(object) => object.description.take(),
        _ => None,
    };

    ParameterBuilder::new()
        .name(field.name())
        .parameter_in(ParameterIn::Query)
        .description(description)
        .schema(Some(schema))
        .build()
}

pub(crate) fn body_schema(form: &Form) -> RefOr<Schema> {
    let example = serde_json::from_str::<serde_json::Value>(form.example).ok();
    form.object_schema().examples(example).into()
}

/// Names a [`Form`] with a type, which is how utoipa refers to parameters and bodies.
macro_rules! form {
    ($name:ident = $form:expr) => {
        pub(crate) struct $name;

        impl $name {
            pub(crate) const FORM: $crate::wire::input::form::Form = $form;
        }

        impl utoipa::IntoParams for $name {
            fn into_params(
                _: impl Fn() -> Option<utoipa::openapi::path::ParameterIn>,
            ) -> Vec<utoipa::openapi::path::Parameter> {
                $crate::http::openapi::forms::parameters(&Self::FORM)
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::http::openapi::forms::body_schema(&Self::FORM)
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}

pub(crate) use form;

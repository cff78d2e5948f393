//! The field `from`: a session's board, as the source of another request.

use crate::compute::Job;
use crate::error::{Code, Result};
use crate::http::AppState;
use crate::http::access::Caller;
use crate::placement::Blueprint;
use crate::sessions::Shown;
use crate::wire::input::field::Field;
use crate::wire::input::scalars::{Text, Whole};
use crate::wire::input::values::Values;
use crate::wire::output::Origin;

pub(super) const FROM: Field<Text> = Field {
    name: "from",
    kind: Text(64),
    doc: "A session whose board, as it is now, is the source. Its rule and edges hold, unless \
          fields beside it give others. The session is not changed, and generations count from 0.",
};

pub(super) const FROM_GENERATION: Field<Whole> = Field {
    name: "from_generation",
    kind: Whole::at_least(0),
    doc: "Take the session of `from` as it was at this generation, and not as it is now.",
};

/// The board that a request wants to start from.
pub(super) struct Original {
    id: String,
    generation: Option<u64>,
}

impl Original {
    pub(super) fn take(values: &mut Values) -> Result<Option<Self>> {
        match (values.take(&FROM), values.take(&FROM_GENERATION)) {
            (Some(id), generation) => Ok(Some(Self { id, generation })),
            (None, None) => Ok(None),
            (None, Some(_)) => Err(Code::InvalidRequest.error("`from_generation` needs `from`")),
        }
    }

    /// Gives `blueprint` that board.
    pub(super) async fn copy(
        &self,
        blueprint: &mut Blueprint,
        caller: &Caller,
        job: &Job,
        state: &AppState,
    ) -> Result<Shown> {
        let sessions = &state.sessions;
        let snapshot = async { sessions.snapshot(&caller.address_of(&self.id)?).await };
        let snapshot = snapshot.await.map_err(|error| error.in_field(FROM.name))?;
        let shown = match self.generation {
            Some(generation) => sessions.look_back(snapshot, generation, job).await?,
            None => sessions.show(snapshot, job).await?,
        };
        blueprint.copy(&shown.world, job)?;
        Ok(shown)
    }
}

/// For a route that stores nothing: copies the `original`, if its request has one.
pub(super) async fn origin(
    original: Option<Original>,
    blueprint: &mut Blueprint,
    caller: &Caller,
    job: &Job,
    state: &AppState,
) -> Result<Option<Origin>> {
    let Some(original) = original else {
        return caller.check_own_boards().map(|()| None);
    };
    let version = original
        .copy(blueprint, caller, job, state)
        .await?
        .version();
    Ok(Some(Origin {
        id: original.id,
        revision: version.revision,
        generation: version.generation,
    }))
}

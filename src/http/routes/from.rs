//! The field `from`: a session's board, as the source of another request.

use crate::compute::Job;
use crate::error::Result;
use crate::http::AppState;
use crate::http::access::Caller;
use crate::placement::Blueprint;
use crate::sessions::Shown;
use crate::wire::input::field::Field;
use crate::wire::input::scalars::Text;
use crate::wire::output::Origin;

pub(super) const FROM: Field<Text> = Field {
    name: "from",
    kind: Text(64),
    doc: "A session whose board, as it is now, is the source. Its rule and edges hold, unless \
          fields beside it give others. The session is not changed, and generations count from 0.",
};

/// Gives `blueprint` the board of the session called `id`.
pub(super) async fn copy(
    id: &str,
    blueprint: &mut Blueprint,
    caller: &Caller,
    job: &Job,
    state: &AppState,
) -> Result<Shown> {
    let snapshot = async { state.sessions.snapshot(&caller.address_of(id)?).await };
    let snapshot = snapshot.await.map_err(|error| error.in_field(FROM.name))?;
    let shown = state.sessions.show(snapshot, job).await?;
    blueprint.copy(&shown.world, job)?;
    Ok(shown)
}

/// The same for a route that stores nothing, if its request has a `from`.
pub(super) async fn origin(
    id: Option<String>,
    blueprint: &mut Blueprint,
    caller: &Caller,
    job: &Job,
    state: &AppState,
) -> Result<Option<Origin>> {
    let Some(id) = id else {
        return caller.check_own_boards().map(|()| None);
    };
    let version = copy(&id, blueprint, caller, job, state).await?.version();
    Ok(Some(Origin {
        id,
        revision: version.revision,
        generation: version.generation,
    }))
}

//! The routes: a folder a resource, a file an action, and a row each in these tables.

mod analysis;
mod batch;
mod from;
mod health;
mod metrics;
pub(super) mod pages;
mod patterns;
mod rules;
mod sessions;
mod step;

use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::AppState;

/// The routes that `--api-key` guards.
pub(super) fn guarded() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(step::step, step::get_step))
        .routes(routes!(step::files::step_png))
        .routes(routes!(step::files::step_gif))
        .routes(routes!(step::files::step_svg))
        .routes(routes!(step::files::step_rle))
        .routes(routes!(step::files::step_txt))
        .routes(routes!(batch::batch))
        .routes(routes!(analysis::analyze, analysis::get_analyze))
        .routes(routes!(analysis::census))
        .routes(routes!(
            sessions::create::create_session,
            sessions::list::list_sessions
        ))
        .routes(routes!(
            sessions::read::read_session,
            sessions::change::patch_session,
            sessions::change::delete_session
        ))
        .routes(routes!(sessions::events::watch_session))
        .routes(routes!(sessions::change::step_session))
        .routes(routes!(
            sessions::cells::edit_cells,
            sessions::cells::replace_cells
        ))
        .routes(routes!(sessions::rewind::rewind_session))
        .routes(routes!(sessions::tokens::create_token))
        .routes(routes!(sessions::files::board_png))
        .routes(routes!(sessions::files::board_rle))
        .routes(routes!(sessions::files::board_txt))
        .routes(routes!(sessions::files::board_bin))
        .routes(routes!(sessions::live::live_png))
        .routes(routes!(sessions::live::live_txt))
        .routes(routes!(patterns::list_patterns))
        .routes(routes!(patterns::get_pattern))
        .routes(routes!(rules::list_rules))
        .routes(routes!(metrics::metrics))
}

pub(super) fn open() -> OpenApiRouter<AppState> {
    OpenApiRouter::new()
        .routes(routes!(health::healthz))
        .routes(routes!(health::readyz))
}

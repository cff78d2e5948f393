//! Deleting a session. Without a condition or a token it is never read, so a damaged one can be
//! deleted too.

use uuid::Uuid;

use super::Sessions;
use super::address::{Address, not_found};
use super::precondition::Precondition;
use crate::error::Result;

impl Sessions {
    pub(crate) async fn delete(
        &self,
        address: &Address,
        precondition: &Precondition,
    ) -> Result<()> {
        let uid = if precondition.is_none() && address.grant.is_none() {
            self.store
                .delete(&address.id, None)
                .await?
                .ok_or_else(not_found)?
        } else {
            self.delete_if(address, precondition).await?
        };
        self.cache.remove(uid);
        self.announce_change(uid);
        Ok(())
    }

    async fn delete_if(&self, address: &Address, precondition: &Precondition) -> Result<Uuid> {
        // If a change comes in between, the condition may have become false.
        loop {
            let session = self.snapshots.get(address).await?.session;
            precondition.check(&session)?;
            if let Some(uid) = self.store.delete(&address.id, Some(&session)).await? {
                return Ok(uid);
            }
        }
    }
}

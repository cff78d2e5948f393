//! Tokens, which open one session for a time. They are signed with the API key, so replicas need no
//! table of them and a new key revokes them all.

use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use crate::sessions::model::Micros;

const SIGNATURE_LEN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    View,
    Edit,
}

impl Scope {
    pub(super) const ALL: &[Self] = &[Self::View, Self::Edit];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::View => "view",
            Self::Edit => "edit",
        }
    }
}

/// As text, it is base64 of the scope's byte, the expiry, the uid, the id, and the HMAC-SHA-256 of
/// those.
#[derive(Clone)]
pub(super) struct Token {
    pub(super) scope: Scope,
    pub(super) expires_at: Micros,
    pub(super) uid: Uuid,
    pub(super) id: Arc<str>,
}

fn signer(key: &str, claims: &[u8]) -> Hmac<Sha256> {
    let signer = Hmac::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
    Hmac::<Sha256>::chain_update(signer, b"life-server token 1").chain_update(claims)
}

impl Token {
    pub(super) fn sign(&self, key: &str) -> String {
        let mut bytes = [
            &[self.scope as u8][..],
            &self.expires_at.to_be_bytes(),
            self.uid.as_bytes(),
            self.id.as_bytes(),
        ]
        .concat();
        bytes.extend(signer(key, &bytes).finalize().into_bytes());
        BASE64_URL_SAFE_NO_PAD.encode(bytes)
    }

    /// None unless `key` signed exactly this text. The comparison takes constant time.
    pub(super) fn verify(text: &[u8], key: &str) -> Option<Self> {
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(text).ok()?;
        let (claims, signature) = bytes.split_last_chunk::<SIGNATURE_LEN>()?;
        signer(key, claims).verify_slice(signature).ok()?;
        let (&scope, rest) = claims.split_first()?;
        let (expires_at, rest) = rest.split_first_chunk()?;
        let (uid, id) = rest.split_first_chunk()?;
        let scope = *Scope::ALL.get(usize::from(scope))?;
        let id = str::from_utf8(id).ok()?.into();
        Some(Self {
            scope,
            expires_at: Micros::from_be_bytes(*expires_at),
            uid: Uuid::from_bytes(*uid),
            id,
        })
    }
}

//! Tokens, which open one session for a time. They are signed with the API key, so replicas need no
//! table of them and a new key revokes them all.

use std::sync::Arc;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use uuid::Uuid;

use crate::sessions::model::Micros;

const SIGNATURE_LEN: usize = 32;

/// Each allows all that those before it do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(in crate::http) enum Scope {
    View,
    /// Setting a few cells at a time.
    Draw,
    Edit,
    /// All of the session's routes.
    Owner,
}

/// A scope's byte in a token is its place here, so this order must stay.
const BY_BYTE: [Scope; 4] = [Scope::View, Scope::Edit, Scope::Draw, Scope::Owner];

impl Scope {
    pub(in crate::http) const ALL: &[Self] = &BY_BYTE;

    pub(in crate::http) fn name(self) -> &'static str {
        match self {
            Self::View => "view",
            Self::Draw => "draw",
            Self::Edit => "edit",
            Self::Owner => "owner",
        }
    }
}

/// As text, it is base64 of the scope's byte, the expiry, the uid, the id, and the HMAC-SHA-256 of
/// those.
#[derive(Clone)]
pub(in crate::http) struct Token {
    pub(in crate::http) scope: Scope,
    pub(in crate::http) expires_at: Micros,
    pub(in crate::http) uid: Uuid,
    pub(in crate::http) id: Arc<str>,
}

fn signer(key: &str, claims: &[u8]) -> Hmac<Sha256> {
    let signer = Hmac::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
    Hmac::<Sha256>::chain_update(signer, b"life-server token 1").chain_update(claims)
}

impl Token {
    pub(in crate::http) fn sign(&self, key: &str) -> String {
        let scope = BY_BYTE
            .iter()
            .take_while(|&&scope| scope != self.scope)
            .count();
        let mut bytes = [
            &[scope as u8][..],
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
        let scope = *BY_BYTE.get(usize::from(scope))?;
        let id = str::from_utf8(id).ok()?.into();
        Some(Self {
            scope,
            expires_at: Micros::from_be_bytes(*expires_at),
            uid: Uuid::from_bytes(*uid),
            id,
        })
    }
}

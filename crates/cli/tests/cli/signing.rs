//! Signs ledger lines as `docs/ledger-format.md` says to, without the library.

use sha2::{Digest, Sha256};

pub fn signed(header: &str, body: &str) -> String {
    let identity = header.split(" check=").next().unwrap();
    let digest = Sha256::digest(format!("{identity}\n{body}"));
    format!("{body} check={:016x}", u64::from_be_bytes(*digest.first_chunk().unwrap()))
}

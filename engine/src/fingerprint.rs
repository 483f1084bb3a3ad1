//! A hash that is the same on every machine and in every release.

/// Sixteen hex digits: FNV-1a, stirred so that any part of them will do.
pub fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, byte: u64| (hash ^ byte).wrapping_mul(0x100_0000_01b3);
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| step(hash, byte.into()));
    format!("{:016x}", (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

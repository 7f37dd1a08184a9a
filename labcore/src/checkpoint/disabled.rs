//! What the core uses in place of checkpoints when it is built alone: all work is computed.

pub(crate) enum Key {}

impl Key {
    pub(crate) fn allocate(_description: std::fmt::Arguments) -> Option<Key> {
        None
    }
}

pub(crate) struct ScopeGuard;

pub(crate) fn enter_scope(_parent: Option<Key>) -> ScopeGuard {
    ScopeGuard
}

pub(crate) fn load_or_compute<T, Stored>(
    _key: Option<Key>,
    _decode: impl FnOnce(Stored) -> Option<T>,
    compute: impl FnOnce() -> T,
    _encode: impl FnOnce(&T) -> Option<Stored>,
) -> T {
    compute()
}

pub(crate) fn memoize<T>(_key: Option<Key>, compute: impl FnOnce() -> T) -> T {
    compute()
}

//! Small tools for state shared between tasks.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Locks `mutex` even after a panic: one failed request must not take the others with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives tasks that ask for the same key the same value, for as long as any of them holds it.
pub(crate) struct WeakMap<K, V>(Mutex<HashMap<K, Weak<V>>>);

impl<K, V> Default for WeakMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Default> WeakMap<K, V> {
    pub(crate) fn get_or_create(&self, key: K) -> Arc<V> {
        let mut values = lock(&self.0);
        if let Some(value) = values.get(&key).and_then(Weak::upgrade) {
            return value;
        }
        // Sweeping only when the table is full, and then leaving it half empty, costs a constant
        // time a key.
        if values.len() == values.capacity() {
            values.retain(|_, value| value.strong_count() > 0);
            let live = values.len();
            values.reserve(live);
        }
        let value = Arc::default();
        values.insert(key, Arc::downgrade(&value));
        value
    }
}

//! Shares work among rayon's threads, if that feature is on.

/// A thread pays once it has about this many boxes or bodies to work on.
#[cfg(feature = "rayon")]
const ITEMS_PER_THREAD: usize = 1024;

/// A number of threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers(usize);

impl Workers {
    /// As many as this much work is worth.
    pub fn for_items(items: usize) -> Self {
        #[cfg(feature = "rayon")]
        if items >= 2 * ITEMS_PER_THREAD {
            let worth = items / ITEMS_PER_THREAD;
            return Self(worth.min(rayon::current_num_threads()));
        }
        // Without rayon, nothing else reads it.
        let _ = items;
        Self(1)
    }

    pub fn count(self) -> usize {
        self.0
    }

    /// Does two jobs, side by side if there is more than one thread.
    pub fn both(self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        #[cfg(feature = "rayon")]
        if self.0 > 1 {
            return rayon::in_place_scope(|scope| {
                scope.spawn(|_| second());
                first();
            });
        }
        first();
        second();
    }

    /// Works on all the shares at once. A lone share stays on this thread, and
    /// allocates nothing.
    pub fn each<T: Send>(shares: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        #[cfg(feature = "rayon")]
        if shares.len() > 1 {
            let mut shares = shares;
            let work = &work;
            return rayon::in_place_scope(|scope| {
                let own = shares.next();
                for share in shares {
                    scope.spawn(move |_| work(share));
                }
                if let Some(own) = own {
                    work(own);
                }
            });
        }
        shares.for_each(work);
    }
}

//! How M.U.G.E.N's small tables choose a place. The order of projectiles and of targets follows from it.

/// The first gap among the places that are taken, or else the place before the first of them, or else that after the
/// last (`hit/projectiles-in-*`, `hit/dropping-targets`). They are given in rising order.
pub fn free_place(mut taken: impl Iterator<Item = usize>) -> usize {
    let Some(first) = taken.next() else { return 0 };
    let mut next = first + 1;
    for place in taken {
        if place != next {
            return next;
        }
        next += 1;
    }
    first.checked_sub(1).unwrap_or(next)
}

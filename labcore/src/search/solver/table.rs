//! The solver's memory. Many orders of moves lead to the same position.

/// Small, so that an easy position is solved before a large table could even be cleared.
const FIRST_SLOTS: usize = 256;
/// Ten megabytes, which are given back when the solver is done.
const MOST_SLOTS: usize = 1 << 20;

/// All that is known of a score. A search that was cut learns only one of the two, so the table
/// has no place for "the score", and cannot mistake a bound for it.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: i32,
    pub(super) most: i32,
}

impl Bounds {
    /// The bound that shows the score to reach `target`, or to miss it, if either does.
    pub(super) fn settle(self, target: i32) -> Option<i32> {
        if self.least >= target {
            Some(self.least)
        } else if self.most < target {
            Some(self.most)
        } else {
            None
        }
    }
}

/// It holds the whole key, so one position is never taken for another. Packed, it takes 10 bytes
/// and not 16.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Slot {
    key: u64,
    least: i8,
    most: i8,
}

/// No position has this key.
const UNUSED: Slot = Slot { key: u64::MAX, least: i8::MIN, most: i8::MAX };

/// Each position has one slot, and pushes out whichever was there before.
pub(super) struct Table {
    slots: Vec<Slot>,
    most_slots: usize,
    writes: usize,
}

impl Table {
    pub(super) fn new() -> Table {
        Table::up_to(MOST_SLOTS)
    }

    pub(super) fn up_to(most_slots: usize) -> Table {
        Table { slots: vec![UNUSED; FIRST_SLOTS.min(most_slots)], most_slots, writes: 0 }
    }

    pub(super) fn get(&self, key: u64) -> Bounds {
        let slot = self.slots[self.place(key)];
        let slot = if slot.key == key { slot } else { UNUSED };
        Bounds { least: slot.least.into(), most: slot.most.into() }
    }

    pub(super) fn put(&mut self, key: u64, bounds: Bounds) {
        if self.slots.len() < self.most_slots {
            self.writes += 1;
            if 2 * self.writes > self.slots.len() {
                self.grow();
            }
        }
        let place = self.place(key);
        self.slots[place] = Slot { key, least: bounds.least as i8, most: bounds.most as i8 };
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![UNUSED; (4 * self.slots.len()).min(self.most_slots)];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.key != UNUSED.key {
                let place = self.place(slot.key);
                self.slots[place] = slot;
            }
        }
    }

    /// Multiplying by 2⁶⁴ over the golden ratio stirs all of a key's bits into the top ones, so
    /// that similar positions land far apart. The top ones are then scaled to the table's length.
    fn place(&self, key: u64) -> usize {
        let stirred = key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        ((stirred * self.slots.len() as u64) >> 32) as usize
    }
}

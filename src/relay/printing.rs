// Takes the place of the standard `print!` and its relatives in every cell. evcxr reads what is
// printed a whole line at a time, and queues it without limit.
mod matchbox_lab_printing {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

    // Statics begin afresh in each cell. A line counts as at least 100 letters.
    static ROOM_LEFT: AtomicUsize = AtomicUsize::new(200_000);
    static IN_A_PICTURE: AtomicBool = AtomicBool::new(false);

    pub fn say(is_error: bool, text: std::fmt::Arguments, ending: &str) {
        let mut text = format!("{text}{ending}");
        if text.starts_with("EVCXR_") || IN_A_PICTURE.load(Relaxed) {
            // These words are for evcxr itself.
            let is_open = text.contains("EVCXR_BEGIN_CONTENT") || IN_A_PICTURE.load(Relaxed);
            IN_A_PICTURE.store(is_open && !text.contains("EVCXR_END_CONTENT"), Relaxed);
        } else {
            let cost = text.len().max(100 * text.matches('\n').count()).max(10);
            let spend = |left: usize| (left > 0).then(|| left.saturating_sub(cost + 1));
            let Ok(left) = ROOM_LEFT.try_update(Relaxed, Relaxed, spend) else { return };
            if left <= cost + 1 {
                text = text.split_inclusive('\n').take(left / 100).collect();
                text.truncate(text.floor_char_boundary(left));
                text += "\n[This cell has printed a lot, so the rest is left out. \
                         If it never ends, press Stop.]\n";
            } else if !text.ends_with('\n') {
                text += "\x1f\n";
            }
        }
        if is_error { std::eprint!("{text}") } else { std::print!("{text}") }
    }

    #[macro_export]
    macro_rules! print {
        ($($all:tt)*) => { $crate::matchbox_lab_printing::say(false, format_args!($($all)*), "") };
    }

    #[macro_export]
    macro_rules! eprint {
        ($($all:tt)*) => { $crate::matchbox_lab_printing::say(true, format_args!($($all)*), "") };
    }

    #[macro_export]
    macro_rules! println {
        () => { $crate::print!("\n") };
        ($($all:tt)*) => { $crate::matchbox_lab_printing::say(false, format_args!($($all)*), "\n") };
    }

    #[macro_export]
    macro_rules! eprintln {
        () => { $crate::eprint!("\n") };
        ($($all:tt)*) => { $crate::matchbox_lab_printing::say(true, format_args!($($all)*), "\n") };
    }
}

//! The arithmetic of an instance: its sizes, how its ivars slide, and which words it owns.

/// What `class_getInstanceSize` gives for a class whose ivars end at `used`.
pub const fn instance_size(used: usize, word: usize) -> usize {
    used.next_multiple_of(word)
}

/// What the heap is asked for, or `None` if that overflows.
pub const fn allocated_size(instance_size: usize) -> Option<usize> {
    if instance_size < 16 { Some(16) } else { instance_size.checked_next_multiple_of(16) }
}

/// How far the ivars of a class that was compiled to start at `start` must move, now that its
/// superclass ends at `superclass_size`.
pub fn slide(
    start: usize,
    superclass_size: usize,
    alignments: impl IntoIterator<Item = usize>,
) -> usize {
    match superclass_size.saturating_sub(start) {
        0 => 0,
        overlap => overlap.next_multiple_of(alignments.into_iter().max().unwrap_or(1)),
    }
}

/// The words that an ivar layout marks, counted from the class's first word.
///
/// Each byte skips as many words as its high half says, then marks as many as its low half says.
pub fn marked_words(layout: &[u8]) -> impl Iterator<Item = usize> {
    let runs = layout.iter().scan(0, |word, byte| {
        let start = *word + usize::from(byte >> 4);
        *word = start + usize::from(byte & 0xf);
        Some(start..*word)
    });
    runs.flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ivars_slide_forwards_only_and_stay_aligned() {
        assert_eq!(slide(16, 12, [4]), 0);
        assert_eq!(slide(8, 12, [4]), 4);
        assert_eq!(slide(8, 12, [1, 16]), 16);
    }

    #[test]
    fn a_layout_alternates_skips_and_marks() {
        assert_eq!(marked_words(&[0x22, 0x11]).collect::<Vec<_>>(), [2, 3, 5]);
    }
}

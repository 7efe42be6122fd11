//! Copying, checking and comparing bytes, with no call for the lengths that most keys and names have.
//!
//! For a few bytes the C library also uses masked stores, which the next load must wait for.

/// # Safety
/// `target` has room for the bytes, and does not overlap them.
#[inline(always)]
pub unsafe fn copy(bytes: &[u8], target: *mut u8) {
    let (source, length) = (bytes.as_ptr(), bytes.len());
    // SAFETY: the caller's duty, and each size is at most the length.
    unsafe {
        let ends = |size: usize| {
            target.copy_from_nonoverlapping(source, size);
            target.add(length - size).copy_from_nonoverlapping(source.add(length - size), size);
        };
        match length {
            0 => {}
            1 => ends(1),
            2..4 => ends(2),
            4..8 => ends(4),
            8..16 => ends(8),
            16..=32 => ends(16),
            _ => target.copy_from_nonoverlapping(source, length),
        }
    }
}

/// `extend_from_slice`.
#[inline(always)]
pub fn append<T: bytemuck::NoUninit>(items: &mut Vec<T>, more: &[T]) {
    items.reserve(more.len());
    // SAFETY: there is that much room, which is then filled.
    unsafe {
        copy(bytemuck::cast_slice(more), items.as_mut_ptr().add(items.len()).cast());
        items.set_len(items.len() + more.len());
    }
}

/// `==`.
#[inline(always)]
pub fn are_same(left: &[u8], right: &[u8]) -> bool {
    #[inline(always)]
    fn same_ends<const SIZE: usize>(left: &[u8], right: &[u8]) -> bool {
        left.first_chunk::<SIZE>() == right.first_chunk()
            && left.last_chunk::<SIZE>() == right.last_chunk()
    }

    match left.len() {
        length if length != right.len() => false,
        0..2 => left.first() == right.first(),
        2..4 => same_ends::<2>(left, right),
        4..8 => same_ends::<4>(left, right),
        8..16 => same_ends::<8>(left, right),
        16..32 => same_ends::<16>(left, right),
        32..64 => same_ends::<32>(left, right),
        _ => left == right,
    }
}

#[inline(always)]
pub fn is_ascii(bytes: &[u8]) -> bool {
    #[inline(always)]
    fn has_ascii_ends<const SIZE: usize>(bytes: &[u8]) -> bool {
        let ends = bytes.first_chunk::<SIZE>().zip(bytes.last_chunk::<SIZE>());
        ends.is_some_and(|(first, last)| {
            let word =
                |end: &[u8; SIZE]| end.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            (word(first) | word(last)) & 0x8080_8080_8080_8080 == 0
        })
    }

    match bytes.len() {
        4..8 => has_ascii_ends::<4>(bytes),
        8..=16 => has_ascii_ends::<8>(bytes),
        _ => bytes.is_ascii(),
    }
}

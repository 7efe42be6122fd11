//! Random use of the heap, checked against a model. In these tests it is the process's `malloc`.

use std::alloc::{GlobalAlloc, Layout};
use std::collections::BTreeMap;
use std::sync::mpsc;
use std::{slice, thread};

use isakit_heap::Allocator;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

unsafe extern "C" {
    safe fn malloc_size(pointer: *const u8) -> usize;
    safe fn malloc_good_size(size: usize) -> usize;
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Malloc,
    Calloc,
    Object,
    Aligned(usize),
    Rust(usize),
}

#[derive(Clone, Debug)]
enum Step {
    Allocate { source: Source, size: usize, count: usize },
    Resize { which: Index, size: usize },
    Free { first: Index, stride: usize },
    FreeOnAnotherThread { first: Index, stride: usize },
    Trim,
}

/// A live block, all of whose usable bytes hold `fill`.
struct Block {
    address: usize,
    size: usize,
    fill: u8,
}

impl Block {
    fn adopt(pointer: *mut u8, requested: usize) -> Self {
        let size = malloc_size(pointer);
        assert!(
            size >= requested.max(1) && size.is_multiple_of(16),
            "{size} bytes for {requested}"
        );
        assert!(pointer.addr().is_multiple_of(16));
        let fill = (pointer.addr() / 16 % 255 + 1) as u8;
        // SAFETY: all of a block's bytes are usable.
        unsafe { pointer.write_bytes(fill, size) };
        Self { address: pointer.expose_provenance(), size, fill }
    }

    fn new(source: Source, size: usize) -> Self {
        let rounded = size.max(1).next_multiple_of(16);
        // SAFETY: the sizes and alignments are valid.
        let pointer: *mut u8 = unsafe {
            match source {
                Source::Malloc => libc::malloc(size).cast(),
                Source::Calloc => libc::calloc(1, size).cast(),
                Source::Object => isakit_heap::allocate_zeroed(rounded),
                Source::Aligned(alignment) => libc::aligned_alloc(alignment, size).cast(),
                Source::Rust(alignment) => {
                    Allocator.alloc(Layout::from_size_align(rounded, alignment).unwrap())
                }
            }
        };
        match source {
            Source::Aligned(alignment) | Source::Rust(alignment) => {
                assert!(pointer.addr().is_multiple_of(alignment))
            }
            Source::Calloc | Source::Object => assert!(holds(pointer, rounded, 0)),
            Source::Malloc => assert_eq!(malloc_size(pointer), malloc_good_size(size)),
        }
        Self::adopt(pointer, size)
    }

    fn pointer(&self) -> *mut u8 {
        std::ptr::with_exposed_provenance_mut(self.address)
    }

    fn resize(self, size: usize) -> Self {
        // SAFETY: the block is live, and is consumed.
        let moved = unsafe { libc::realloc(self.pointer().cast(), size) }.cast();
        assert!(holds(moved, self.size.min(size), self.fill));
        Self::adopt(moved, size)
    }

    fn free(self) {
        assert!(holds(self.pointer(), self.size, self.fill));
        // SAFETY: the block is live, and is consumed. Either function takes any block.
        unsafe {
            match self.fill % 2 {
                0 => libc::free(self.pointer().cast()),
                _ => isakit_heap::free(self.pointer()),
            }
        }
    }
}

fn holds(pointer: *mut u8, size: usize, fill: u8) -> bool {
    // SAFETY: the callers pass live blocks, and bytes that were written.
    unsafe { slice::from_raw_parts(pointer, size) == vec![fill; size] }
}

/// The live blocks, by address.
#[derive(Default)]
struct Model(BTreeMap<usize, Block>);

impl Model {
    fn insert(&mut self, block: Block) {
        let below = self.0.range(..block.address + block.size).next_back();
        assert!(
            below.is_none_or(|(address, other)| address + other.size <= block.address),
            "blocks overlap"
        );
        self.0.insert(block.address, block);
    }

    fn remove(&mut self, first: Index, stride: usize) -> Vec<Block> {
        let skipped = first.index(self.0.len() + 1);
        let addresses: Vec<_> = self.0.keys().copied().skip(skipped).step_by(stride).collect();
        addresses.iter().filter_map(|address| self.0.remove(address)).collect()
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Allocate { source, size, count } => {
                (0..count.min(1 + 100_000 / (size + 1)))
                    .for_each(|_| self.insert(Block::new(source, size)));
            }
            Step::Resize { which, size } => {
                self.remove(which, usize::MAX)
                    .into_iter()
                    .for_each(|block| self.insert(block.resize(size)));
            }
            Step::Free { first, stride } => {
                self.remove(first, stride).into_iter().for_each(Block::free)
            }
            Step::FreeOnAnotherThread { first, stride } => {
                let blocks = self.remove(first, stride);
                thread::spawn(|| blocks.into_iter().for_each(Block::free)).join().unwrap();
            }
            // SAFETY: no precondition.
            Step::Trim => _ = unsafe { libc::malloc_trim(0) },
        }
    }
}

fn size() -> impl Strategy<Value = usize> {
    prop_oneof![8 => 0..=272_usize, 2 => 257..5000_usize, 1 => 5000..600_000_usize]
}

fn source() -> impl Strategy<Value = Source> {
    let alignment = || (0..13_u32).prop_map(|power| 1_usize << power);
    prop_oneof![
        Just(Source::Malloc),
        Just(Source::Calloc),
        Just(Source::Object),
        alignment().prop_map(Source::Aligned),
        alignment().prop_map(Source::Rust),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (source(), size(), 1..700_usize).prop_map(|(source, size, count)| Step::Allocate { source, size, count }),
        4 => (any::<Index>(), size()).prop_map(|(which, size)| Step::Resize { which, size }),
        3 => (any::<Index>(), 1..4_usize).prop_map(|(first, stride)| Step::Free { first, stride }),
        1 => (any::<Index>(), 1..4_usize).prop_map(|(first, stride)| Step::FreeOnAnotherThread { first, stride }),
        1 => Just(Step::Trim),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn blocks_never_overlap_and_keep_their_contents(steps in prop::collection::vec(step(), 1..50)) {
        let mut model = Model::default();
        steps.into_iter().for_each(|step| model.take(step));
        model.0.into_values().for_each(Block::free);
    }

    #[test]
    fn blocks_survive_passing_between_running_threads(batches in prop::collection::vec((source(), size()), 1..20)) {
        let (sender, receiver) = mpsc::sync_channel::<Vec<Block>>(2);
        thread::scope(|scope| {
            for sender in [sender.clone(), sender] {
                let batches = &batches;
                scope.spawn(move || {
                    for &(source, size) in batches {
                        let count = 1 + 20_000 / (size + 16);
                        sender.send((0..count).map(|_| Block::new(source, size)).collect()).unwrap();
                    }
                });
            }
            receiver.iter().flatten().for_each(Block::free);
        });
    }

    #[test]
    fn rust_reallocation_keeps_alignment_and_contents(power in 0..13_u32, old in 1..3000_usize, new in 1..3000_usize) {
        let layout = Layout::from_size_align(old, 2_usize.pow(power)).unwrap();
        // SAFETY: the block is used within its size, and freed once.
        unsafe {
            let block = Allocator.alloc_zeroed(layout);
            prop_assert!(holds(block, old, 0));
            block.write_bytes(7, old);
            let moved = Allocator.realloc(block, layout, new);
            prop_assert!(moved.addr().is_multiple_of(layout.align()) && holds(moved, old.min(new), 7));
            libc::free(moved.cast());
        }
    }
}

//! What a function does with an exception at one of its calls, from its table in the C++ ABI's form.
//!
//! After a header, the table has ranges of code, each with a landing pad and a chain of actions. An
//! action is a cleanup, a filter, or a clause whose type is counted back from the table's end.

use gimli::{DW_EH_PE_omit, DW_EH_PE_uleb128, FrameDescriptionEntry, Pointer, Reader};

use super::site::{Bytes, bytes_from};
use crate::arch;
use crate::load::elf::Object;

/// How position-independent code refers to a type: by the 32-bit distance to a pointer to it.
const INDIRECT_DISTANCE: u8 =
    gimli::DW_EH_PE_indirect.0 | gimli::DW_EH_PE_pcrel.0 | gimli::DW_EH_PE_sdata4.0;

pub(crate) enum Landing {
    /// The exception passes on to the caller.
    Nowhere,
    Pad(Pad),
}

pub(crate) struct Pad {
    pub address: usize,
    /// The address of the function's table.
    pub table: usize,
    /// Whether the pad runs even if no clause takes the exception.
    pub cleans_up: bool,
    pub clauses: Vec<Clause>,
}

pub(crate) struct Clause {
    /// The address of a `type_info`, or zero to take anything.
    pub kind: usize,
    /// Tells the pad which clause to run.
    pub selector: i32,
}

impl Landing {
    /// `None` for another language's table, and for a call that must not throw.
    pub(super) fn read(
        object: &Object,
        function: &FrameDescriptionEntry<Bytes>,
        call: usize,
    ) -> Option<Self> {
        let Some(personality) = function.personality() else { return Some(Self::Nowhere) };
        is_known(personality).then_some(())?;
        let table = function.lsda()?.direct().ok()? as usize;
        let mut bytes = bytes_from(object, table)?;

        (bytes.read_u8().ok()? == DW_EH_PE_omit.0).then_some(())?;
        let types = match bytes.read_u8().ok()? {
            INDIRECT_DISTANCE => Some(number(&mut bytes)? + bytes.as_ptr().addr()),
            encoding => (encoding == DW_EH_PE_omit.0).then_some(None)?,
        };
        (bytes.read_u8().ok()? == DW_EH_PE_uleb128.0).then_some(())?;
        let length = number(&mut bytes)?;
        let mut ranges = bytes.split(length).ok()?;

        let entry = function.initial_address() as usize;
        let mut next = || number(&mut ranges);
        let [.., pad, action] =
            std::iter::from_fn(|| Some([next()?, next()?, next()?, next()?]))
                .find(|&[start, length, ..]| (start..start + length).contains(&(call - entry)))?;
        if pad == 0 {
            return Some(Self::Nowhere);
        }
        let mut pad = Pad { address: entry + pad, table, cleans_up: action == 0, clauses: vec![] };
        if action > 0 {
            pad.read_actions(bytes, action - 1, types)?;
        }
        Some(Self::Pad(pad))
    }
}

impl Pad {
    fn read_actions(&mut self, actions: Bytes, mut at: usize, types: Option<usize>) -> Option<()> {
        loop {
            let mut action = actions.range_from(at..);
            match i32::try_from(action.read_sleb128().ok()?).ok()? {
                0 => self.cleans_up = true,
                selector @ 1.. => {
                    let slot = types? - selector as usize * size_of::<i32>();
                    // SAFETY: the compiler put the slot there, and the loader filled its pointer.
                    let kind = unsafe {
                        match (slot as *const i32).read_unaligned() as isize {
                            0 => 0,
                            distance => *(slot.wrapping_add_signed(distance) as *const usize),
                        }
                    };
                    self.clauses.push(Clause { kind, selector });
                }
                _ => return None,
            }
            let link = action.offset_from(actions);
            match action.read_sleb128().ok()? {
                0 => return Some(()),
                distance => at = link.checked_add_signed(distance as isize)?,
            }
        }
    }
}

fn number(bytes: &mut Bytes) -> Option<usize> {
    bytes.read_uleb128().ok().map(|number| number as usize)
}

/// Whether a function's personality is that of Objective-C, C++ or Rust, which read tables alike.
fn is_known(personality: Pointer) -> bool {
    unsafe extern "C" {
        fn __gxx_personality_v0();
        fn rust_eh_personality();
    }
    let address = match personality {
        Pointer::Direct(address) => address as usize,
        // SAFETY: the loader has filled that pointer.
        Pointer::Indirect(pointer) => unsafe { *(pointer as *const usize) },
    };
    [arch::__objc_personality_v0, __gxx_personality_v0, rust_eh_personality]
        .iter()
        .any(|&known| known as usize == address)
}

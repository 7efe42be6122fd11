//! Where the System V calling convention puts each argument and result of a signature.

use abi::encoding::{Kind, Type};
use abi::metadata::Imp;

use super::{Frame, frame};

const INTEGER_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Returns {
    InRegisters,
    /// The caller passes the result's address before the other arguments.
    InMemory,
}

impl Returns {
    /// For a result of this size that holds no `long double`.
    pub const fn for_size(size: usize) -> Self {
        if size > 16 { Self::InMemory } else { Self::InRegisters }
    }

    pub const fn messenger(self) -> Imp {
        match self {
            Self::InRegisters => super::objc_msgSend,
            Self::InMemory => super::objc_msgSend_stret,
        }
    }

    pub const fn super_messenger(self) -> Imp {
        match self {
            Self::InRegisters => super::objc_msgSendSuper2,
            Self::InMemory => super::objc_msgSendSuper2_stret,
        }
    }

    pub const fn forwarder(self) -> Imp {
        match self {
            Self::InRegisters => super::_objc_msgForward,
            Self::InMemory => super::_objc_msgForward_stret,
        }
    }

    pub(super) fn hidden_arguments(self) -> usize {
        usize::from(self == Self::InMemory)
    }
}

/// The class of eight bytes of a value. Where fields share them, the greater class wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Eightbyte {
    Empty,
    Vector,
    Integer,
}

enum Class {
    Registers([Eightbyte; 2]),
    /// Returned in this many x87 registers, and passed in memory.
    X87(usize),
    Memory,
}

fn classify(value: &Type) -> Class {
    if matches!(&value.kind, Kind::Complex(part) if part.kind == Kind::LongDouble) {
        return Class::X87(2);
    }
    if value.size > 16 {
        return Class::Memory;
    }
    let (mut eightbytes, mut has_x87) = ([Eightbyte::Empty; 2], false);
    for_each_scalar(value, 0, &mut |scalar, offset| {
        let class = match scalar.kind {
            Kind::LongDouble => Eightbyte::Empty,
            Kind::Float => Eightbyte::Vector,
            _ => Eightbyte::Integer,
        };
        has_x87 |= scalar.kind == Kind::LongDouble;
        for eightbyte in &mut eightbytes[offset / 8..(offset + scalar.size).div_ceil(8)] {
            *eightbyte = class.max(*eightbyte);
        }
    });
    match eightbytes {
        [Eightbyte::Empty, Eightbyte::Empty] if has_x87 => Class::X87(1),
        [Eightbyte::Integer, Eightbyte::Integer] => Class::Registers(eightbytes),
        _ if has_x87 => Class::Memory,
        _ => Class::Registers(eightbytes),
    }
}

fn for_each_scalar(value: &Type, offset: usize, visit: &mut impl FnMut(&Type, usize)) {
    let (count, element) = match &value.kind {
        _ if value.size == 0 => return,
        Kind::Struct(fields) | Kind::Union(fields) => {
            return fields.iter().for_each(|f| for_each_scalar(&f.value, offset + f.offset, visit));
        }
        Kind::Array(count, element) => (*count, element),
        Kind::Complex(part) => (2, part),
        _ => return visit(value, offset),
    };
    (0..count).for_each(|index| for_each_scalar(element, offset + index * element.size, visit));
}

#[derive(Clone, Copy)]
enum Place {
    Integer(usize),
    Vector(usize),
    Stack(usize),
    IntegerResult(usize),
    VectorResult(usize),
    X87Results,
    /// Where the hidden argument points.
    ResultMemory,
}

/// How to name the next integer register, and the next vector register.
type Registers = [fn(usize) -> Place; 2];
const ARGUMENT_REGISTERS: Registers = [Place::Integer, Place::Vector];
const RESULT_REGISTERS: Registers = [Place::IntegerResult, Place::VectorResult];

impl Place {
    fn address(self, frame: &mut Frame) -> *mut u8 {
        match self {
            Self::Integer(index) => (&raw mut frame.integers[index]).cast(),
            Self::Vector(index) => (&raw mut frame.vectors[index]).cast(),
            Self::Stack(offset) => frame.stack.wrapping_add(offset),
            Self::IntegerResult(index) => (&raw mut frame.integer_results[index]).cast(),
            Self::VectorResult(index) => (&raw mut frame.vector_results[index]).cast(),
            Self::X87Results => (&raw mut frame.x87_results).cast(),
            Self::ResultMemory => frame.integers[0] as *mut u8,
        }
    }
}

/// Some bytes of a value, and where they travel.
struct Piece {
    /// The offset in the buffer of values.
    offset: usize,
    size: usize,
    place: Place,
    /// clang's functions rely on a small signed integer having been widened.
    is_signed: bool,
}

/// How to move a signature's values between a frame and a buffer that holds them one after another.
pub struct Convention {
    /// The offset and size in the buffer of the result, and then of each argument.
    values: Vec<(usize, usize)>,
    buffer_size: usize,
    arguments: Vec<Piece>,
    results: Vec<Piece>,
    returns: Returns,
    x87_count: usize,
    stack_size: usize,
}

impl Convention {
    pub fn new(result: &Type, arguments: &[Type]) -> Self {
        let mut convention = Self {
            values: Vec::new(),
            buffer_size: 0,
            arguments: Vec::new(),
            results: Vec::new(),
            returns: Returns::InRegisters,
            x87_count: 0,
            stack_size: 0,
        };
        convention.place_result(result);
        let mut used = [convention.returns.hidden_arguments(), 0];
        let pointer = Type { text: b"^v", kind: Kind::Pointer, size: 8, alignment: 8 };
        for argument in arguments {
            let decays = matches!(argument.kind, Kind::Array(..));
            convention.place_argument(if decays { &pointer } else { argument }, &mut used);
        }
        convention.stack_size = convention.stack_size.next_multiple_of(16);
        convention
    }

    fn reserve(&mut self, value: &Type) -> usize {
        let offset = self.buffer_size.next_multiple_of(value.alignment.max(8));
        self.values.push((offset, value.size));
        self.buffer_size = offset + value.size.next_multiple_of(8);
        offset
    }

    fn place_result(&mut self, value: &Type) {
        let offset = self.reserve(value);
        let place = match classify(value) {
            Class::Registers(eightbytes) => {
                return split(
                    value,
                    offset,
                    eightbytes,
                    RESULT_REGISTERS,
                    &mut [0, 0],
                    &mut self.results,
                );
            }
            Class::X87(count) => {
                self.x87_count = count;
                Place::X87Results
            }
            Class::Memory => {
                self.returns = Returns::InMemory;
                Place::ResultMemory
            }
        };
        self.results.push(piece(value, offset, value.size, place));
    }

    /// `used` counts the integer and the vector registers taken so far.
    fn place_argument(&mut self, value: &Type, used: &mut [usize; 2]) {
        let offset = self.reserve(value);
        if let Class::Registers(eightbytes) = classify(value) {
            let needs = |class| eightbytes.iter().filter(|&&found| found == class).count();
            if used[0] + needs(Eightbyte::Integer) <= INTEGER_REGISTERS
                && used[1] + needs(Eightbyte::Vector) <= VECTOR_REGISTERS
            {
                return split(
                    value,
                    offset,
                    eightbytes,
                    ARGUMENT_REGISTERS,
                    used,
                    &mut self.arguments,
                );
            }
        }
        let start = self.stack_size.next_multiple_of(value.alignment.max(8));
        self.stack_size = start + value.size.next_multiple_of(8);
        self.arguments.push(piece(value, offset, value.size, Place::Stack(start)));
    }

    pub fn returns(&self) -> Returns {
        self.returns
    }

    /// What a Mac gives as `frameLength`: 224 bytes for the registers, and the arguments in memory.
    pub fn frame_size(&self) -> usize {
        224 + self.stack_size
    }

    /// A buffer for the values must be this long, and aligned to 16.
    pub fn buffer_size(&self) -> usize {
        self.buffer_size
    }

    pub fn buffer(&self) -> Vec<u128> {
        vec![0; self.buffer_size.div_ceil(16)]
    }

    /// As `call`, for a method, whose first two arguments this fills in.
    ///
    /// # Safety
    /// As for `call`.
    pub unsafe fn send(&self, imp: Imp, receiver: crate::Id, selector: abi::Sel, buffer: *mut u8) {
        // SAFETY: the caller's duty.
        unsafe {
            for (&(offset, _), word) in
                self.arguments().iter().zip([receiver.address(), selector.address()])
            {
                buffer.add(offset).cast::<usize>().write(word);
            }
            self.call(imp, buffer);
        }
    }

    /// The offset and size of the result in the buffer.
    pub fn result(&self) -> (usize, usize) {
        self.values[0]
    }

    /// The offset and size of each argument in the buffer.
    pub fn arguments(&self) -> &[(usize, usize)] {
        &self.values[1..]
    }

    /// # Safety
    /// The frame holds a call with this signature, and `buffer` is a buffer for it.
    pub unsafe fn read_arguments(&self, frame: &mut Frame, buffer: *mut u8) {
        // SAFETY: the caller's duty.
        unsafe { gather(&self.arguments, frame, buffer) }
    }

    /// # Safety
    /// As for `read_arguments`.
    pub unsafe fn write_result(&self, buffer: *const u8, frame: &mut Frame) {
        frame.x87_count = self.x87_count;
        if self.returns == Returns::InMemory {
            frame.integer_results[0] = frame.integers[0];
        }
        // SAFETY: the caller's duty.
        unsafe { scatter(&self.results, buffer, frame) }
    }

    /// Calls `imp` with the arguments in the buffer, and puts the result there.
    ///
    /// # Safety
    /// `imp` has this signature, and `buffer` is a buffer for it that holds valid arguments.
    pub unsafe fn call(&self, imp: Imp, buffer: *mut u8) {
        let mut stack = vec![0_u8; self.stack_size];
        let mut frame = Frame::zeroed();
        frame.stack = stack.as_mut_ptr();
        frame.vector_count = VECTOR_REGISTERS;
        frame.x87_count = self.x87_count;
        frame.integers[0] = buffer as usize + self.result().0;
        // SAFETY: the caller's duty.
        unsafe {
            scatter(&self.arguments, buffer, &mut frame);
            frame::call(&mut frame, imp, self.stack_size);
            if self.returns == Returns::InRegisters {
                gather(&self.results, &mut frame, buffer);
            }
        }
    }
}

fn piece(value: &Type, offset: usize, size: usize, place: Place) -> Piece {
    Piece { offset, size, place, is_signed: value.kind == Kind::Signed }
}

/// Gives each eightbyte of a value the next register of its class.
fn split(
    value: &Type,
    offset: usize,
    eightbytes: [Eightbyte; 2],
    registers: Registers,
    used: &mut [usize; 2],
    pieces: &mut Vec<Piece>,
) {
    for (start, class) in
        [0, 8].into_iter().zip(eightbytes).filter(|part| part.1 != Eightbyte::Empty)
    {
        let bank = usize::from(class == Eightbyte::Vector);
        pieces.push(piece(
            value,
            offset + start,
            (value.size - start).min(8),
            registers[bank](used[bank]),
        ));
        used[bank] += 1;
    }
}

unsafe fn gather(pieces: &[Piece], frame: &mut Frame, buffer: *mut u8) {
    for piece in pieces {
        // SAFETY: both places have room for the piece, rounded up to a word.
        unsafe {
            let (source, target) = (piece.place.address(frame), buffer.add(piece.offset));
            match piece.size {
                ..=8 => target.copy_from(source, 8),
                size => target.copy_from(source, size),
            }
        }
    }
}

unsafe fn scatter(pieces: &[Piece], buffer: *const u8, frame: &mut Frame) {
    for piece in pieces {
        // SAFETY: as above. A result in memory is always larger than a word.
        unsafe {
            let (source, target) = (buffer.add(piece.offset), piece.place.address(frame));
            if piece.size > 8 {
                target.copy_from(source, piece.size);
            } else if let Place::IntegerResult(_) = piece.place {
                // The whole register, as on a Mac: Expecta returns a block where its signature has a BOOL.
                target.copy_from(source, 8);
            } else {
                let unused = 64 - 8 * piece.size;
                let high = source.cast::<u64>().read() << unused;
                let word =
                    if piece.is_signed { (high as i64 >> unused) as u64 } else { high >> unused };
                target.cast::<u64>().write_unaligned(word);
            }
        }
    }
}

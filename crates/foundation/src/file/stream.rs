//! Streams of data, memory and files. They block, and post no events.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::{Access, Outcome};
use crate::prelude::*;
use crate::value::{NSData, NSError, NSNumber, borrow};

constants! {
    NSStreamDataWrittenToMemoryStreamKey = "kCFStreamPropertyDataWritten",
    NSStreamFileCurrentOffsetKey = "kCFStreamPropertyFileCurrentOffset",
}

const NOT_OPEN: usize = 0;
const OPEN: usize = 2;
const AT_END: usize = 5;
const CLOSED: usize = 6;
const FAILED: usize = 7;

#[class(extends = Object)]
pub struct NSStream;

#[class(extends = NSStream)]
pub struct NSInputStream;

#[class(extends = NSStream)]
pub struct NSOutputStream;

#[class(extends = NSInputStream, name = "__NSCFInputStream", state = Shared<Channel>)]
struct ConcreteInput;

#[class(extends = NSOutputStream, name = "__NSCFOutputStream", state = Shared<Channel>)]
struct ConcreteOutput;

#[derive(Default)]
enum Medium {
    #[default]
    Nothing,
    /// With how much has been read.
    Data(Owned<NSData>, usize),
    Memory(Vec<u8>),
    /// The room that is left in the caller's buffer.
    Buffer(*mut u8, usize),
    /// A file not yet opened, and where to start in it.
    Path(PathBuf, OpenOptions, Option<u64>),
    File(File),
}

#[derive(Default)]
pub struct Channel {
    medium: Medium,
    status: usize,
    error: Option<Owned<NSError>>,
}

impl Channel {
    fn new(medium: Medium) -> Shared<Self> {
        Shared::new(Self { medium, ..Self::default() })
    }

    fn of_file(place: Option<&Object>, options: &OpenOptions) -> Option<Shared<Self>> {
        Some(Self::new(Medium::Path(Access::Read.path_of(place).ok()?, options.clone(), None)))
    }

    /// The count, or -1 with the error kept.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> io::Result<usize>) -> isize {
        if !matches!(self.status, OPEN | AT_END) {
            return -1;
        }
        action(self).map(|count| count as isize).unwrap_or_else(|error| {
            (self.status, self.error) = (FAILED, Some(NSError::posix(&error)));
            -1
        })
    }

    fn open(&mut self) -> io::Result<usize> {
        if let Medium::Path(path, options, start) = &self.medium {
            let mut file = options.open(path)?;
            start.map(|start| file.seek(SeekFrom::Start(start))).transpose()?;
            self.medium = Medium::File(file);
        }
        Ok(0)
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, has_ended) = match &mut self.medium {
            Medium::Data(data, position) => {
                let count = (&data.as_slice()[*position..]).read(buffer)?;
                *position += count;
                (count, *position == data.as_slice().len())
            }
            Medium::File(file) => {
                file.read(buffer).map(|count| (count, count == 0 && !buffer.is_empty()))?
            }
            _ => (0, true),
        };
        self.status = if has_ended { AT_END } else { OPEN };
        Ok(count)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.medium {
            Medium::Memory(memory) => memory.write(bytes),
            Medium::File(file) => file.write_all(bytes).map(|()| bytes.len()),
            Medium::Buffer(start, room) if bytes.len() <= *room => {
                // SAFETY: the stream's maker keeps that much room there.
                unsafe { start.copy_from(bytes.as_ptr(), bytes.len()) };
                (*start, *room) = (start.wrapping_add(bytes.len()), *room - bytes.len());
                Ok(bytes.len())
            }
            _ => Err(io::Error::from_raw_os_error(libc::ENOMEM)),
        }
    }
}

impl NSStream {
    fn channel(&self, selector: &str) -> &Shared<Channel> {
        (self.downcast().map(ConcreteInput::state))
            .or_else(|| self.downcast().map(ConcreteOutput::state))
            .unwrap_or_else(|| needs_subclass(self, selector))
    }

    fn failure(&self, code: isize) -> Owned<NSError> {
        self.error()
            .unwrap_or_else(|| NSError::cocoa(code, "The stream is not open, or has no room."))
    }
}

/// What an initializer returns: a concrete stream, or a subclass's instance as it is.
fn adopt<T: ClassType, Concrete: ClassType<State = Shared<Channel>>>(
    this: Owned<T>,
    channel: Shared<Channel>,
) -> Owned<T> {
    if this.id().class() == T::CLASS { Concrete::create(channel).into_type() } else { this }
}

#[methods]
impl NSStream {
    #[sel("open")]
    fn open(&self) {
        let mut channel = self.channel("open").write();
        if channel.status == NOT_OPEN {
            channel.status = OPEN;
            channel.attempt(Channel::open);
        }
    }

    #[sel("close")]
    fn close(&self) {
        let mut channel = self.channel("close").write();
        if matches!(channel.status, OPEN | AT_END) {
            channel.status = CLOSED;
        }
        if let Medium::File(_) = channel.medium {
            channel.medium = Medium::Nothing;
        }
    }

    #[sel("streamStatus")]
    fn status(&self) -> usize {
        self.channel("streamStatus").peek(|channel| channel.status)
    }

    #[sel("streamError")]
    fn error(&self) -> Option<Owned<NSError>> {
        self.channel("streamError").peek(|channel| channel.error.clone())
    }

    #[sel("propertyForKey:")]
    fn property(&self, key: Option<&NSString>) -> Option<Owned<Object>> {
        let wants_offset = NSStreamFileCurrentOffsetKey.is_equal_to_string(key);
        let wants_data = NSStreamDataWrittenToMemoryStreamKey.is_equal_to_string(key);
        match &mut self.channel("propertyForKey:").write().medium {
            Medium::Memory(bytes) if wants_data => Some(NSData::from_slice(bytes).into_type()),
            Medium::File(file) if wants_offset => {
                Some(NSNumber::from_u64(file.stream_position().ok()?).into_type())
            }
            _ => None,
        }
    }

    #[sel("setProperty:forKey:")]
    fn set_property(&self, value: Option<&NSNumber>, key: Option<&NSString>) -> bool {
        let Some(offset) = value.filter(|_| NSStreamFileCurrentOffsetKey.is_equal_to_string(key))
        else {
            return false;
        };
        let offset = offset.scalar().as_u64();
        match &mut self.channel("setProperty:forKey:").write().medium {
            Medium::File(file) => file.seek(SeekFrom::Start(offset)).is_ok(),
            Medium::Path(_, _, start) => {
                *start = Some(offset);
                true
            }
            _ => false,
        }
    }
}

impl NSInputStream {
    pub fn read_to_end(&self) -> Outcome<Owned<NSData>> {
        let (mut bytes, mut chunk) = (Vec::new(), vec![0; 1 << 16]);
        loop {
            let count = usize::try_from(self.read(chunk.as_mut_ptr(), chunk.len())).ok();
            match count.and_then(|count| chunk.get(..count)).ok_or_else(|| self.failure(3842))? {
                [] => return Ok(NSData::from_vec(bytes)),
                read => bytes.extend_from_slice(read),
            }
        }
    }
}

#[methods]
impl NSInputStream {
    #[sel("+inputStreamWithData:")]
    fn with_data(class: Class, data: Option<&NSData>) -> Option<Owned<Self>> {
        Self::init_with_data(alloc(class), data)
    }

    #[sel("initWithData:")]
    fn init_with_data(this: Owned<Self>, data: Option<&NSData>) -> Option<Owned<Self>> {
        Some(adopt::<_, ConcreteInput>(
            this,
            Channel::new(data.map_or(Medium::Nothing, |data| Medium::Data(data.copied(), 0))),
        ))
    }

    #[sel("+inputStreamWithFileAtPath:")]
    #[sel("+inputStreamWithURL:")]
    fn with_file(class: Class, place: Option<&Object>) -> Option<Owned<Self>> {
        Self::init_with_file(alloc(class), place)
    }

    #[sel("initWithFileAtPath:")]
    #[sel("initWithURL:")]
    fn init_with_file(this: Owned<Self>, place: Option<&Object>) -> Option<Owned<Self>> {
        Some(adopt::<_, ConcreteInput>(
            this,
            Channel::of_file(place, OpenOptions::new().read(true))?,
        ))
    }

    #[sel("read:maxLength:")]
    pub fn read(&self, buffer: *mut u8, room: usize) -> isize {
        let buffer = match room {
            0 => &mut [],
            // SAFETY: the sender has that much room.
            _ => unsafe { std::slice::from_raw_parts_mut(buffer, room.min(isize::MAX as usize)) },
        };
        self.channel("read:maxLength:").write().attempt(|channel| channel.read(buffer))
    }

    #[sel("getBuffer:length:")]
    fn get_buffer(&self, _: *mut *mut u8, _: *mut usize) -> bool {
        false
    }

    #[sel("hasBytesAvailable")]
    fn has_bytes(&self) -> bool {
        self.status() == OPEN
    }
}

impl NSOutputStream {
    /// Gives the count.
    pub fn write_all(&self, bytes: &[u8]) -> Outcome<isize> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let count = usize::try_from(self.write(rest.as_ptr(), rest.len()))
                .ok()
                .filter(|&count| count > 0);
            rest = count.and_then(|count| rest.get(count..)).ok_or_else(|| self.failure(3851))?;
        }
        Ok(bytes.len() as isize)
    }
}

#[methods]
impl NSOutputStream {
    #[sel("+outputStreamToMemory")]
    fn to_memory(class: Class) -> Owned<Self> {
        Self::init_to_memory(alloc(class))
    }

    #[sel("initToMemory")]
    fn init_to_memory(this: Owned<Self>) -> Owned<Self> {
        adopt::<_, ConcreteOutput>(this, Channel::new(Medium::Memory(Vec::new())))
    }

    #[sel("+outputStreamToBuffer:capacity:")]
    fn to_buffer(class: Class, buffer: *mut u8, room: usize) -> Owned<Self> {
        Self::init_to_buffer(alloc(class), buffer, room)
    }

    #[sel("initToBuffer:capacity:")]
    fn init_to_buffer(this: Owned<Self>, buffer: *mut u8, room: usize) -> Owned<Self> {
        adopt::<_, ConcreteOutput>(this, Channel::new(Medium::Buffer(buffer, room)))
    }

    #[sel("+outputStreamToFileAtPath:append:")]
    #[sel("+outputStreamWithURL:append:")]
    fn to_file(class: Class, place: Option<&Object>, appends: bool) -> Option<Owned<Self>> {
        Self::init_to_file(alloc(class), place, appends)
    }

    #[sel("initToFileAtPath:append:")]
    #[sel("initWithURL:append:")]
    fn init_to_file(
        this: Owned<Self>,
        place: Option<&Object>,
        appends: bool,
    ) -> Option<Owned<Self>> {
        let channel = Channel::of_file(
            place,
            OpenOptions::new().write(true).create(true).append(appends).truncate(!appends),
        )?;
        Some(adopt::<_, ConcreteOutput>(this, channel))
    }

    #[sel("write:maxLength:")]
    pub fn write(&self, bytes: *const u8, length: usize) -> isize {
        // SAFETY: the sender has that many.
        let bytes = unsafe { borrow(bytes.cast(), length) };
        self.channel("write:maxLength:").write().attempt(|channel| channel.write(bytes))
    }

    #[sel("hasSpaceAvailable")]
    fn has_space(&self) -> bool {
        self.channel("hasSpaceAvailable").peek(|channel| {
            channel.status == OPEN && !matches!(channel.medium, Medium::Buffer(_, 0))
        })
    }
}

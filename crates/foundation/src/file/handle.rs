//! NSFileHandle and NSPipe. A method with no error parameter raises when it fails.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use super::{Access, Outcome};
use crate::prelude::*;
use crate::value::{NSData, NSError};

constants!(NSFileHandleOperationException);

const CLOSED: i32 = -1;

#[class(extends = Object)]
pub struct NSFileHandle;

pub struct Descriptor {
    number: AtomicI32,
    is_owned: AtomicBool,
}

#[class(extends = NSFileHandle, name = "NSConcreteFileHandle", state = Descriptor)]
struct ConcreteHandle;

impl Default for Descriptor {
    fn default() -> Self {
        Self { number: CLOSED.into(), is_owned: false.into() }
    }
}

impl Descriptor {
    fn close(&self) -> io::Result<()> {
        match self.number.swap(CLOSED, Relaxed) {
            // SAFETY: the descriptor is this handle's to close, and is forgotten.
            number if number == CLOSED || unsafe { libc::close(number) } == 0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if *self.is_owned.get_mut() {
            let _ = self.close();
        }
    }
}

fn read_up_to(file: &File, length: usize) -> io::Result<Owned<NSData>> {
    let mut bytes = Vec::with_capacity(length.min(1 << 14));
    file.take(length as u64).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(NSData::from_vec(bytes))
}

/// Cocoa's convention for a result that is a number.
fn report_offset(result: Outcome<u64>, offset: Option<&mut u64>, error: Out<NSError>) -> bool {
    error.report(result).map(|found| offset.map(|offset| *offset = found)).is_some()
}

impl NSFileHandle {
    fn new(number: i32, is_owned: bool) -> Owned<Self> {
        ConcreteHandle::create(Descriptor { number: number.into(), is_owned: is_owned.into() })
            .into_type()
    }

    fn standard(number: usize) -> &'static Self {
        static HANDLES: [OnceLock<Owned<NSFileHandle>>; 3] = [const { OnceLock::new() }; 3];
        HANDLES[number].get_or_init(|| Self::new(number as i32, false))
    }

    fn open(place: Option<&Object>, reads: bool, writes: bool) -> Outcome<Owned<Self>> {
        let file = Access::Write
            .apply(place, |path| OpenOptions::new().read(reads).write(writes).open(path))?;
        Ok(Self::new(file.into_raw_fd(), true))
    }

    fn with_file<T>(&self, action: impl FnOnce(&File) -> io::Result<T>) -> io::Result<T> {
        match self.descriptor() {
            ..0 => Err(io::Error::from_raw_os_error(libc::EBADF)),
            // SAFETY: the descriptor is open, and is not closed here.
            number => action(&ManuallyDrop::new(unsafe { File::from_raw_fd(number) })),
        }
    }

    fn attempt<T>(
        &self,
        access: Access,
        action: impl FnOnce(&File) -> io::Result<T>,
    ) -> Outcome<T> {
        self.with_file(action).map_err(access.failure(Path::new("")))
    }

    fn insist<T>(&self, selector: &str, action: impl FnOnce(&File) -> io::Result<T>) -> T {
        self.with_file(action).unwrap_or_else(|error| {
            let reason = NSError::posix(&error)
                .failure_reason()
                .map(|text| text.to_string())
                .unwrap_or_default();
            raise!(NSFileHandleOperationException, "*** -[{} {selector}]: {reason}", self.class())
        })
    }
}

fn truncate(mut file: &File, offset: u64) -> io::Result<()> {
    file.set_len(offset)?;
    file.seek(SeekFrom::Start(offset)).map(drop)
}

#[methods]
impl NSFileHandle {
    #[sel("+allocWithZone:")]
    fn alloc_with_zone(class: Class, zone: Zone) -> Owned<Self> {
        if class == Self::CLASS {
            Self::new(CLOSED, false)
        } else {
            Self::super_alloc_with_zone(class, zone)
        }
    }

    #[sel("+allocWithZone:", super)]
    fn super_alloc_with_zone(class: Class, zone: Zone) -> Owned<Self>;

    #[sel("+fileHandleWithStandardInput")]
    fn standard_input() -> &'static Self {
        Self::standard(0)
    }

    #[sel("+fileHandleWithStandardOutput")]
    fn standard_output() -> &'static Self {
        Self::standard(1)
    }

    #[sel("+fileHandleWithStandardError")]
    fn standard_error() -> &'static Self {
        Self::standard(2)
    }

    #[sel("+fileHandleWithNullDevice")]
    fn null_device() -> Option<Owned<Self>> {
        Self::for_updating(Some(ns!("/dev/null")))
    }

    #[sel("+fileHandleForReadingAtPath:")]
    fn for_reading(place: Option<&Object>) -> Option<Owned<Self>> {
        Self::for_reading_or_error(place, Out::IGNORED)
    }

    #[sel("+fileHandleForWritingAtPath:")]
    fn for_writing(place: Option<&Object>) -> Option<Owned<Self>> {
        Self::for_writing_or_error(place, Out::IGNORED)
    }

    #[sel("+fileHandleForUpdatingAtPath:")]
    fn for_updating(place: Option<&Object>) -> Option<Owned<Self>> {
        Self::for_updating_or_error(place, Out::IGNORED)
    }

    #[sel("+fileHandleForReadingFromURL:error:")]
    fn for_reading_or_error(place: Option<&Object>, error: Out<NSError>) -> Option<Owned<Self>> {
        error.report(Self::open(place, true, false))
    }

    #[sel("+fileHandleForWritingToURL:error:")]
    fn for_writing_or_error(place: Option<&Object>, error: Out<NSError>) -> Option<Owned<Self>> {
        error.report(Self::open(place, false, true))
    }

    #[sel("+fileHandleForUpdatingURL:error:")]
    fn for_updating_or_error(place: Option<&Object>, error: Out<NSError>) -> Option<Owned<Self>> {
        error.report(Self::open(place, true, true))
    }

    #[sel("initWithFileDescriptor:")]
    fn init_borrowing(this: Owned<Self>, number: i32) -> Owned<Self> {
        Self::init_with_descriptor(this, number, false)
    }

    #[sel("initWithFileDescriptor:closeOnDealloc:")]
    fn init_with_descriptor(this: Owned<Self>, number: i32, is_owned: bool) -> Owned<Self> {
        if let Some(handle) = this.downcast::<ConcreteHandle>() {
            handle.state().number.store(number, Relaxed);
            handle.state().is_owned.store(is_owned, Relaxed);
        }
        this
    }

    #[sel("fileDescriptor")]
    fn descriptor(&self) -> i32 {
        let handle = self
            .downcast::<ConcreteHandle>()
            .unwrap_or_else(|| needs_subclass(self, "fileDescriptor"));
        handle.state().number.load(Relaxed)
    }

    /// The rest of a file, or what a pipe or terminal has as soon as it has any.
    #[sel("availableData")]
    fn available_data(&self) -> Owned<NSData> {
        self.insist("availableData", |mut file| {
            if file.metadata()?.is_file() {
                return read_up_to(file, usize::MAX);
            }
            let mut bytes = vec![0; 1 << 16];
            loop {
                match file.read(&mut bytes) {
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    count => return Ok(NSData::from_slice(&bytes[..count?])),
                }
            }
        })
    }

    #[sel("readDataToEndOfFile")]
    fn read_to_end(&self) -> Owned<NSData> {
        self.read(usize::MAX)
    }

    #[sel("readDataOfLength:")]
    fn read(&self, length: usize) -> Owned<NSData> {
        self.insist("readDataOfLength:", |file| read_up_to(file, length))
    }

    #[sel("readDataToEndOfFileAndReturnError:")]
    fn read_to_end_or_error(&self, error: Out<NSError>) -> Option<Owned<NSData>> {
        self.read_or_error(usize::MAX, error)
    }

    #[sel("readDataUpToLength:error:")]
    fn read_or_error(&self, length: usize, error: Out<NSError>) -> Option<Owned<NSData>> {
        error.report(self.attempt(Access::Read, |file| read_up_to(file, length)))
    }

    #[sel("writeData:")]
    fn write(&self, data: Option<&NSData>) {
        self.insist("writeData:", |mut file| {
            file.write_all(data.map(NSData::as_slice).unwrap_or_default())
        });
    }

    #[sel("writeData:error:")]
    fn write_or_error(&self, data: Option<&NSData>, error: Out<NSError>) -> bool {
        let bytes = data.map(NSData::as_slice).unwrap_or_default();
        error.report(self.attempt(Access::Write, |mut file| file.write_all(bytes))).is_some()
    }

    #[sel("offsetInFile")]
    fn offset(&self) -> u64 {
        self.insist("offsetInFile", |mut file| file.stream_position())
    }

    #[sel("getOffset:error:")]
    fn offset_or_error(&self, offset: Option<&mut u64>, error: Out<NSError>) -> bool {
        report_offset(self.attempt(Access::Read, |mut file| file.stream_position()), offset, error)
    }

    #[sel("seekToEndOfFile")]
    fn seek_to_end(&self) -> u64 {
        self.insist("seekToEndOfFile", |mut file| file.seek(SeekFrom::End(0)))
    }

    #[sel("seekToEndReturningOffset:error:")]
    fn seek_to_end_or_error(&self, offset: Option<&mut u64>, error: Out<NSError>) -> bool {
        report_offset(
            self.attempt(Access::Read, |mut file| file.seek(SeekFrom::End(0))),
            offset,
            error,
        )
    }

    #[sel("seekToFileOffset:")]
    fn seek(&self, offset: u64) {
        self.insist("seekToFileOffset:", |mut file| file.seek(SeekFrom::Start(offset)));
    }

    #[sel("seekToOffset:error:")]
    fn seek_or_error(&self, offset: u64, error: Out<NSError>) -> bool {
        error
            .report(self.attempt(Access::Read, |mut file| file.seek(SeekFrom::Start(offset))))
            .is_some()
    }

    #[sel("truncateFileAtOffset:")]
    fn truncate(&self, offset: u64) {
        self.insist("truncateFileAtOffset:", |file| truncate(file, offset));
    }

    #[sel("truncateAtOffset:error:")]
    fn truncate_or_error(&self, offset: u64, error: Out<NSError>) -> bool {
        error.report(self.attempt(Access::Write, |file| truncate(file, offset))).is_some()
    }

    #[sel("synchronizeFile")]
    fn synchronize(&self) {
        self.insist("synchronizeFile", File::sync_all);
    }

    #[sel("synchronizeAndReturnError:")]
    fn synchronize_or_error(&self, error: Out<NSError>) -> bool {
        error.report(self.attempt(Access::Write, File::sync_all)).is_some()
    }

    #[sel("closeFile")]
    fn close(&self) {
        self.close_or_error(Out::IGNORED);
    }

    #[sel("closeAndReturnError:")]
    fn close_or_error(&self, error: Out<NSError>) -> bool {
        let handle = self
            .downcast::<ConcreteHandle>()
            .unwrap_or_else(|| needs_subclass(self, "closeAndReturnError:"));
        error.report(handle.state().close().map_err(Access::Write.failure(Path::new("")))).is_some()
    }
}

/// Its state is the end to read and the end to write.
#[class(extends = Object, state = OnceLock<[Owned<NSFileHandle>; 2]>)]
pub struct NSPipe;

#[methods]
impl NSPipe {
    #[sel("+pipe")]
    fn pipe(class: Class) -> Option<Owned<Self>> {
        Self::init(alloc(class))
    }

    #[sel("init")]
    fn init(this: Owned<Self>) -> Option<Owned<Self>> {
        let (reader, writer) = io::pipe().ok()?;
        let ends = [reader.into_raw_fd(), writer.into_raw_fd()]
            .map(|number| NSFileHandle::new(number, true));
        this.state().set(ends).ok().map(|()| this)
    }

    #[sel("fileHandleForReading")]
    fn reader(&self) -> Option<&NSFileHandle> {
        self.state().get().map(|[reader, _]| &**reader)
    }

    #[sel("fileHandleForWriting")]
    fn writer(&self) -> Option<&NSFileHandle> {
        self.state().get().map(|[_, writer]| &**writer)
    }
}

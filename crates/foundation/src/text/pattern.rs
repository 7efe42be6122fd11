//! Compiled patterns, and the search for their matches.
//!
//! PCRE2 does the matching, on UTF-8, with its backtracking on the heap. Indices outside this file
//! are those of UTF-16 units. A pattern is interpreted until it has had enough work to pay for
//! machine code.

use std::ops::Range;
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use pcre2_sys::*;

use super::subject::Subject;
use super::syntax::translate;
use crate::prelude::*;
use crate::string::Chars;

/// `NSRegularExpressionOptions`.
pub const CASE_INSENSITIVE: usize = 1;
const IGNORE_METACHARACTERS: usize = 4;
const UNIX_LINES: usize = 32;
const TRANSLATED_OPTIONS: [(usize, u32); 4] = [
    (CASE_INSENSITIVE, PCRE2_CASELESS),
    (2, PCRE2_EXTENDED_MORE),
    (8, PCRE2_DOTALL),
    (16, PCRE2_MULTILINE),
];

/// `NSMatchingOptions`.
pub const ANCHORED: usize = 4;
const TRANSPARENT_BOUNDS: usize = 8;
const WITHOUT_ANCHORING_BOUNDS: usize = 16;

/// One match is given up after this many steps, or this many KiB of backtracking.
const MAX_STEPS: u32 = 100_000_000;
const MAX_KIBIBYTES: u32 = 1 << 19;

/// How many patterns are kept for their next use.
const RECENT_PATTERNS: usize = 32;

/// A pattern gets machine code once it has searched this many bytes, or one try takes this many steps.
const TRIAL_BYTES: usize = 256;
const TRIAL_STEPS: u32 = 1000;

/// How many units of an edited text are searched first.
const FIRST_WINDOW: usize = 128;

/// The range of a match, and then of each group.
pub type Captures = Vec<NSRange>;

/// PCRE2's form of a pattern, and the limits that it runs under.
struct Program {
    code: NonNull<pcre2_code_8>,
    limits: *mut pcre2_match_context_8,
}

// SAFETY: matching changes neither the code nor the limits.
unsafe impl Send for Program {}
// SAFETY: as above.
unsafe impl Sync for Program {}

impl Program {
    /// # Safety
    /// The caller gives up the code.
    unsafe fn new(code: NonNull<pcre2_code_8>, steps: u32) -> Self {
        // SAFETY: the context is new.
        unsafe {
            let limits = allocated(pcre2_match_context_create_8(null_mut())).as_ptr();
            pcre2_set_match_limit_8(limits, steps);
            pcre2_set_heap_limit_8(limits, MAX_KIBIBYTES);
            Self { code, limits }
        }
    }

    /// It is a copy, since other threads may be running this one.
    fn in_machine_code(&self) -> Self {
        // SAFETY: nothing else has the copy.
        unsafe {
            let code = allocated(pcre2_code_copy_8(self.code.as_ptr()));
            // If this fails, the pattern is interpreted.
            pcre2_jit_compile_8(code.as_ptr(), PCRE2_JIT_COMPLETE);
            Self::new(code, MAX_STEPS)
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: both are this program's own.
        unsafe {
            pcre2_code_free_8(self.code.as_ptr());
            pcre2_match_context_free_8(self.limits);
        }
    }
}

fn allocated<T>(memory: *mut T) -> NonNull<T> {
    NonNull::new(memory).unwrap_or_else(|| crate::base::exception::out_of_memory())
}

pub struct Pattern {
    pub source: Owned<NSString>,
    pub options: usize,
    pub group_count: usize,
    trial: Program,
    bytes_tried: AtomicUsize,
    compiled: OnceLock<Program>,
}

impl Pattern {
    /// `None` if the pattern is not valid.
    pub fn get(source: &NSString, options: usize) -> Option<Arc<Self>> {
        static RECENT: Mutex<Vec<Arc<Pattern>>> = Mutex::new(Vec::new());
        let contents = source.contents();
        let is_it = |it: &&Arc<Self>| {
            it.options == options && it.source.contents().chars() == contents.chars()
        };
        if let Some(pattern) =
            RECENT.try_lock().ok().and_then(|recent| recent.iter().find(is_it).cloned())
        {
            return Some(pattern);
        }
        let pattern = Arc::new(Self::compile(NSString::from_chars(contents.chars()), options)?);
        if let Ok(mut recent) = RECENT.try_lock() {
            recent.truncate(RECENT_PATTERNS - 1);
            recent.insert(0, pattern.clone());
        }
        Some(pattern)
    }

    fn compile(source: Owned<NSString>, options: usize) -> Option<Self> {
        let text = Some(source.to_string()).filter(|text| !text.is_empty())?;
        let text = match options & IGNORE_METACHARACTERS {
            0 => translate(&text)?,
            _ => text.chars().map(|it| format!("\\x{{{:x}}}", u32::from(it))).collect(),
        };
        let chosen = TRANSLATED_OPTIONS.iter().filter(|(option, _)| options & option != 0);
        let flags =
            chosen.fold(PCRE2_UTF | PCRE2_UCP | PCRE2_ALT_EXTENDED_CLASS, |flags, it| flags | it.1);
        let newline = if options & UNIX_LINES == 0 { PCRE2_NEWLINE_ANY } else { PCRE2_NEWLINE_LF };
        let (mut error, mut offset, mut groups) = (0, 0, 0u32);
        // SAFETY: each call gets what PCRE2 has just made, and text of the length given.
        unsafe {
            let context = NonNull::new(pcre2_compile_context_create_8(null_mut()))?.as_ptr();
            pcre2_set_newline_8(context, newline);
            pcre2_set_compile_extra_options_8(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
            let code = pcre2_compile_8(
                text.as_ptr(),
                text.len(),
                flags,
                &raw mut error,
                &raw mut offset,
                context,
            );
            pcre2_compile_context_free_8(context);
            let code = NonNull::new(code)?;
            pcre2_pattern_info_8(code.as_ptr(), PCRE2_INFO_CAPTURECOUNT, (&raw mut groups).cast());
            Some(Self {
                source,
                options,
                group_count: groups as usize,
                trial: Program::new(code, TRIAL_STEPS),
                bytes_tried: AtomicUsize::new(0),
                compiled: OnceLock::new(),
            })
        }
    }

    /// Whether a search of this many bytes should be left to the interpreter.
    #[inline(always)]
    fn is_on_trial(&self, bytes: usize) -> bool {
        self.compiled.get().is_none()
            && self.bytes_tried.fetch_add(bytes + 1, Relaxed) + bytes < TRIAL_BYTES
    }

    pub fn group_named(&self, name: &str) -> Option<usize> {
        let name = std::ffi::CString::new(name).ok()?;
        // SAFETY: the name is a C string.
        unsafe {
            pcre2_substring_number_from_name_8(self.trial.code.as_ptr(), name.as_ptr().cast())
        }
        .try_into()
        .ok()
    }

    /// The first of [`Self::matches`].
    ///
    /// Converting all of a text that is edited between searches would be quadratic. So ever longer
    /// starts of it are tried first, in which a match counts only if it has not looked at the end.
    #[inline]
    pub fn first_match(
        &self,
        string: &NSString,
        chars: Chars,
        range: Range<usize>,
        options: usize,
    ) -> Option<Captures> {
        let tries_starts = matches!(chars, Chars::Wide(_))
            && options & TRANSPARENT_BOUNDS == 0
            && string.has_left_an_edition();
        let lengths = std::iter::successors(Some(FIRST_WINDOW), |length| Some(4 * length));
        for length in lengths.take_while(|&length| tries_starts && length < range.len() / 2) {
            // PCRE2 rules out `^` after a last line's end, and does not count that as looking.
            let is_in_line = |unit| !matches!(unit, 0x0a..=0x0d | 0x85 | 0x2028 | 0x2029);
            let window = chars.slice(range.start..range.start + length);
            let Some(last) = window.units().rposition(is_in_line) else { continue };
            let mut matches =
                self.matches_in(None, chars, range.start..range.start + last + 1, options);
            matches.flags = matches.flags & !PCRE2_NOTEOL | PCRE2_PARTIAL_HARD;
            if let Some(captures) = matches.next() {
                return Some(captures);
            }
        }
        self.matches(string, chars, range, options).next()
    }

    /// The matches in a range of `string`, whose characters are `chars`.
    #[inline]
    pub fn matches<'a>(
        &'a self,
        string: &NSString,
        chars: Chars<'a>,
        range: Range<usize>,
        options: usize,
    ) -> Matches<'a> {
        self.matches_in(Some(string), chars, range, options)
    }

    fn matches_in<'a>(
        &'a self,
        string: Option<&NSString>,
        chars: Chars<'a>,
        range: Range<usize>,
        options: usize,
    ) -> Matches<'a> {
        let visible =
            if options & TRANSPARENT_BOUNDS == 0 { range.clone() } else { 0..chars.len() };
        let subject = Subject::new(string, chars, visible);
        let [start, end] = [range.start, range.end].map(|index| subject.offset_of(index));
        let flag = |is_set: bool, flag| if is_set { flag } else { 0 };
        let is_floating = options & WITHOUT_ANCHORING_BOUNDS != 0;
        let flags = PCRE2_NO_UTF_CHECK
            | flag(options & ANCHORED != 0, PCRE2_ANCHORED)
            | flag(is_floating && range.start > 0, PCRE2_NOTBOL)
            | flag(is_floating && range.end < chars.len(), PCRE2_NOTEOL);
        let seen =
            if options & TRANSPARENT_BOUNDS == 0 { start..end } else { 0..subject.bytes().len() };
        // SAFETY: the code is alive.
        let data = allocated(unsafe {
            pcre2_match_data_create_from_pattern_8(self.trial.code.as_ptr(), null_mut())
        });
        Matches { pattern: self, subject, seen, next: start, end, flags, data, gave_up: false }
    }
}

pub struct Matches<'a> {
    pattern: &'a Pattern,
    subject: Subject<'a>,
    /// The bytes that the pattern may look at. They, `next` and `end` lie between characters.
    seen: Range<usize>,
    next: usize,
    end: usize,
    flags: u32,
    data: NonNull<pcre2_match_data_8>,
    /// A limit was reached.
    pub gave_up: bool,
}

impl Matches<'_> {
    /// The start and end of the next match and of each group, counted from the first byte seen.
    /// They last until the next run.
    #[inline]
    fn run<'a>(&mut self, end: usize) -> Option<&'a [[usize; 2]]> {
        let (bytes, data) = (&self.subject.bytes()[self.seen.start..end], self.data.as_ptr());
        let (pattern, flags, start) = (self.pattern, self.flags, self.next - self.seen.start);
        let (text, length) = (bytes.as_ptr(), bytes.len());
        // SAFETY: the bytes are UTF-8, the start is between characters, and the data fits the code.
        let interpret = |Program { code, limits }: &Program| unsafe {
            pcre2_match_8(code.as_ptr(), text, length, start, flags | PCRE2_NO_JIT, data, *limits)
        };
        // SAFETY: as above. This entry skips the checks, and knows nothing of anchoring or partial matches.
        let execute = |Program { code, limits }: &Program| unsafe {
            pcre2_jit_match_8(code.as_ptr(), text, length, start, flags, data, *limits)
        };
        let tried = pattern.is_on_trial(length - start).then(|| interpret(&pattern.trial));
        let status = tried.filter(|&status| status >= PCRE2_ERROR_NOMATCH).unwrap_or_else(|| {
            let program = pattern.compiled.get_or_init(|| pattern.trial.in_machine_code());
            match (flags & (PCRE2_ANCHORED | PCRE2_PARTIAL_HARD) == 0).then(|| execute(program)) {
                None | Some(PCRE2_ERROR_JIT_STACKLIMIT | PCRE2_ERROR_JIT_BADOPTION) => {
                    interpret(program)
                }
                Some(status) => status,
            }
        });
        self.gave_up = status < PCRE2_ERROR_NOMATCH;
        // SAFETY: that many pairs have been set.
        Some(unsafe {
            std::slice::from_raw_parts(
                pcre2_get_ovector_pointer_8(data).cast(),
                status.try_into().ok()?,
            )
        })
    }

    /// Puts the next match in `captures`.
    #[inline]
    pub fn advance(&mut self, captures: &mut Captures) -> Option<()> {
        let (base, limit, count) = (self.seen.start, self.end, self.pattern.group_count + 1);
        if self.next > limit {
            return None;
        }
        let mut spans = self.run(self.seen.end)?;
        if base + spans[0][1] > limit {
            spans = self.run(limit)?;
        }
        let [start, end] = spans[0].map(|offset| base + offset);
        // As in ICU, the search goes on from the next character after an empty match.
        let width = |byte: &u8| byte.leading_ones().max(1) as usize;
        self.next =
            end + if start < end { 0 } else { self.subject.bytes().get(end).map_or(1, width) };
        captures.clear();
        captures.resize(count, NSRange::NOT_FOUND);
        for (range, span) in captures.iter_mut().zip(spans).filter(|it| it.1[0] != usize::MAX) {
            let [start, end] = span.map(|offset| self.subject.index_of(base + offset));
            *range = (start..end).into();
        }
        Some(())
    }
}

impl Iterator for Matches<'_> {
    type Item = Captures;

    fn next(&mut self) -> Option<Captures> {
        let mut captures = Captures::with_capacity(self.pattern.group_count + 1);
        self.advance(&mut captures).map(|()| captures)
    }
}

impl Drop for Matches<'_> {
    fn drop(&mut self) {
        // SAFETY: the data is this search's own.
        unsafe { pcre2_match_data_free_8(self.data.as_ptr()) }
    }
}

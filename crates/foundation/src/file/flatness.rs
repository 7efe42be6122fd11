//! Whether a bundle is a plain folder, in which a resource can lie in only one place.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use super::directory;
use crate::date::{NSDate, UNIX_TO_REFERENCE};

/// A folder's time of change may be this coarse, so a later change could leave a newer one as it is.
const SETTLING_SECONDS: f64 = 3.0;

/// Which folder it is, and when its entries last changed.
type Stamp = (u64, u64, i64, i64);

/// The last answer, which holds until the folder changes.
#[derive(Default)]
pub struct Flatness(sys::Mutex<Option<(Stamp, bool)>>);

/// The file system may ignore case.
fn may_hold_resources(name: &OsString) -> bool {
    let name = name.as_encoded_bytes().to_ascii_lowercase();
    name == b"contents" || name == b"resources" || name.ends_with(b".lproj")
}

impl Flatness {
    /// Whether the folder is known to have no subfolder for resources or for a language.
    pub fn holds_for(&self, folder: &Path) -> bool {
        let Ok(status) = folder.metadata() else { return false };
        let stamp = (status.dev(), status.ino(), status.ctime(), status.ctime_nsec());
        if let Some((_, is_flat)) = self.0.lock().filter(|known| known.0 == stamp) {
            return is_flat;
        }
        if NSDate::now_seconds() + UNIX_TO_REFERENCE < status.ctime() as f64 + SETTLING_SECONDS {
            return false;
        }
        let is_flat = directory::names(folder).is_ok_and(|it| !it.iter().any(may_hold_resources));
        *self.0.lock() = Some((stamp, is_flat));
        is_flat
    }
}

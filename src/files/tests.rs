//! Damaged copies of a stored file, for the tests of each format.

pub struct Harm {
    pub bytes: Vec<u8>,
    /// It was only cut short or padded with zeros, as by a crash.
    pub is_torn_only: bool,
}

/// `count` copies of a file, each with some of: bits flipped, a run overwritten, a cut and padding.
pub fn harmed(clean: &[u8], count: u64) -> impl Iterator<Item = Harm> {
    (0..count).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut bytes = clean.to_vec();
        for _ in 0..rng.usize(..3) {
            bytes[rng.usize(..clean.len())] ^= 1 << rng.u8(..8);
        }
        if rng.u8(..4) == 0 {
            let start = rng.usize(..clean.len());
            let is_zero = rng.bool();
            let run = &mut bytes[start..clean.len().min(start + rng.usize(1..200))];
            run.fill_with(|| if is_zero { 0 } else { rng.u8(..) });
        }
        match rng.u8(..8) {
            0 => bytes.truncate(rng.usize(..40)),
            1..4 => bytes.truncate(rng.usize(..clean.len())),
            _ => {}
        }
        let is_torn_only = clean.starts_with(&bytes);
        bytes.resize(bytes.len() + if rng.bool() { rng.usize(..300) } else { 0 }, 0);
        Harm { bytes, is_torn_only }
    })
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut permissions = file.as_file().metadata().unwrap().permissions();
    permissions.set_readonly(true);
    file.as_file().set_permissions(permissions).unwrap();
    for result in [super::check_output(file.path(), []), super::replace(file.path(), b"new")] {
        assert!(format!("{:#}", result.unwrap_err()).ends_with("it is read-only"));
    }
    assert_eq!(std::fs::read(file.path()).unwrap(), b"");
}

#[test]
fn a_costly_file_is_replaced_only_by_its_own_kind() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for old in ["flip5trn games", "flip5wts weights", r#"{"format":"flipfive-match","version":1}"#]
    {
        std::fs::write(&file, old).unwrap();
        let error = super::replace(file.path(), b"(;GM[2])").unwrap_err();
        assert!(format!("{error:#}").contains("it holds"), "{error:#}");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), old);
        assert_eq!(super::replace(file.path(), b"flip5wts new").is_ok(), old.contains("weights"));
    }
}

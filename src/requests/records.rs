//! `read` and `write`: the bytes of a file to trees, and back.

use std::num::NonZeroUsize;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::error::{RequestError, Result};
use crate::games::Game;
use crate::records::{Format, Hint, ReadError, Record, Source, Tree, TreeHeader, Writer, Written};
use crate::types::Move;

/// How many trees `read` gives, unless it is asked for another number.
const DEFAULT_COUNT: usize = 1000;

/// The bytes of a file, in base64.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "String", inline))]
#[serde(try_from = "String")]
pub struct Bytes(pub Vec<u8>);

impl TryFrom<String> for Bytes {
    type Error = String;

    fn try_from(text: String) -> std::result::Result<Self, String> {
        BASE64_STANDARD.decode(text).map(Self).map_err(|cause| format!("it is not base64: {cause}"))
    }
}

/// What a request says about a file that does not say it itself.
pub fn hint(game: Option<Game>, size: Option<usize>, encoding: Option<&str>) -> Result<Hint> {
    let unknown = || RequestError::field("encoding", "it is not one such as gbk or shift_jis");
    let named = |label: &str| Encoding::for_label(label.as_bytes()).ok_or_else(unknown);
    Ok(Hint { game, size, encoding: encoding.map(named).transpose()?, ..Hint::default() })
}

/// Asks for the games in a file, which is given as `data` or as `text`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ReadRequest {
    /// The file's bytes, in base64.
    data: Option<Bytes>,
    /// The file as text, or moves or a board as people paste them.
    text: Option<String>,
    /// The file's name, from which some formats take facts. It is never opened.
    name: Option<String>,
    /// The format, in place of what the file shows.
    format: Option<Format>,
    /// The game to assume where the file does not say.
    game: Option<Game>,
    /// The size to assume where the file does not say.
    size: Option<usize>,
    /// The encoding of `data`, such as `gbk`.
    encoding: Option<String>,
    /// The number of the first game to give, from 1.
    first: Option<NonZeroUsize>,
    /// How many games to give. The default is 1000, or with `headers_only` all of them.
    count: Option<usize>,
    /// Leaves out each game's `record`.
    #[serde(default)]
    headers_only: bool,
    /// WTHOR's `.JOU` file, in base64.
    wthor_players: Option<Bytes>,
    /// WTHOR's `.TRN` file, in base64.
    wthor_tournaments: Option<Bytes>,
}

/// The games of a file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ReadAnswer {
    format: Format,
    /// How many games the file has, bad ones included.
    total: usize,
    /// What is wrong with the file as a whole.
    warnings: Vec<String>,
    games: Vec<ReadGame>,
}

/// One game of a file, or why it could not be read.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct ReadGame {
    /// Its place in the file, from 1.
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<GameSummary>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Box<Tree>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// What a list of games shows of one.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct GameSummary {
    game: Game,
    size: u8,
    header: TreeHeader,
    /// The stones of the main line.
    moves: usize,
    /// The nodes of the whole tree.
    nodes: usize,
}

impl ReadRequest {
    pub fn answer(&self) -> Result<ReadAnswer> {
        let (field, source) = self.source()?;
        let first = self.first.map_or(1, NonZeroUsize::get);
        let count =
            self.count.unwrap_or(if self.headers_only { usize::MAX } else { DEFAULT_COUNT });
        let mut games = Vec::new();
        let mut total = 0;
        let mut has_good_game = false;
        let mut first_error = None;
        for read in source.games() {
            total += 1;
            match &read {
                Ok(_) => has_good_game = true,
                Err(error) => drop(first_error.get_or_insert_with(|| error.to_string())),
            }
            if total >= first && games.len() < count {
                games.push(self.game(total, &read));
            }
        }
        let warnings = source.take_warnings();
        if !has_good_game {
            // A warning about the file may be the cause.
            let error = first_error.unwrap_or_else(|| "it holds no game".to_owned());
            return Err(RequestError::whole(field, [vec![error], warnings].concat().join("; ")));
        }
        Ok(ReadAnswer { format: source.format(), total, warnings, games })
    }

    /// The field that holds the file, and the file.
    fn source(&self) -> Result<(&'static str, Source)> {
        let mut hint = hint(self.game, self.size, self.encoding.as_deref())?;
        let (field, bytes) = match (&self.data, &self.text) {
            (Some(Bytes(bytes)), None) => ("data", bytes.clone()),
            (None, Some(text)) => {
                hint.encoding = Some(UTF_8);
                ("text", text.clone().into_bytes())
            }
            _ => return Err(RequestError::whole("data", "give either `data` or `text`")),
        };
        let source = Source::new(bytes, self.name.as_deref().map(Path::new), self.format, hint);
        let mut source = source.map_err(|cause| RequestError::whole(field, cause))?;
        source.load_names(|extension| {
            let file =
                if extension == "jou" { &self.wthor_players } else { &self.wthor_tournaments };
            file.clone().map(|Bytes(bytes)| bytes)
        });
        Ok((field, source))
    }

    fn game(&self, number: usize, read: &std::result::Result<Record, ReadError>) -> ReadGame {
        let record = read.as_ref().ok();
        let summary = record.map(|record| GameSummary {
            game: record.position().variant().game(),
            size: record.position().variant().size(),
            header: record.into(),
            moves: record.moves().filter(|&(.., mv)| mv != Move::Pass).count(),
            nodes: record.nodes().count(),
        });
        ReadGame {
            number,
            summary,
            record: record.filter(|_| !self.headers_only).map(|record| Box::new(record.into())),
            error: read.as_ref().err().map(ReadError::to_string),
        }
    }
}

/// Asks for the bytes of a file that holds these games.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct WriteRequest {
    records: Vec<Tree>,
    /// The default is the format that `name` ends in, or else SGF.
    format: Option<Format>,
    /// The file's name. It is never opened.
    name: Option<String>,
    /// The code page of a RenLib file, or the encoding of the file in `replace`.
    encoding: Option<String>,
    replace: Option<Replace>,
}

/// A file in which the one record takes the place of a game. Its other games keep their bytes.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Replace {
    /// The file's bytes, in base64.
    data: Bytes,
    /// The game's place in it, from 1.
    number: NonZeroUsize,
}

/// A file, and what its format could not hold.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct WriteAnswer {
    format: Format,
    /// The file's bytes, in base64.
    data: String,
    /// The same, if they are text in UTF-8.
    text: Option<String>,
    /// What was left out, such as `comments`.
    losses: Vec<&'static str>,
    /// Every move of every variation was written.
    has_every_move: bool,
}

impl WriteRequest {
    pub fn answer(&self) -> Result<WriteAnswer> {
        let record = |(index, tree)| {
            Record::try_from(tree).map_err(|it| RequestError::tree(format!("records[{index}]"), it))
        };
        let records: Vec<_> = self.records.iter().enumerate().map(record).collect::<Result<_>>()?;
        let name = self.name.as_deref().map(Path::new);
        let hint = hint(None, None, self.encoding.as_deref())?;
        let written = match (&self.replace, &records[..]) {
            (_, []) => return Err(RequestError::field("records", "it needs at least one game")),
            (None, _) => self.new_file(&records, name, hint)?,
            (Some(Replace { data, number }), [record]) => {
                let hint = hint.with_variant(record.position().variant());
                let source = Source::new(data.0.clone(), name, self.format, hint);
                let source = source.map_err(|cause| RequestError::whole("replace.data", cause))?;
                source
                    .overwrite(*number, record)
                    .map_err(|it| RequestError::whole("replace", it))?
            }
            (Some(_), _) => return Err(RequestError::field("replace", "it takes one record")),
        };
        let is_cut = self.records.iter().any(|tree| tree.cut);
        let mut losses = written.lost_parts();
        losses.extend(is_cut.then_some("illegal lines"));
        let text = str::from_utf8(&written.bytes).ok().filter(|_| written.format().is_text());
        Ok(WriteAnswer {
            format: written.format(),
            data: BASE64_STANDARD.encode(&written.bytes),
            text: text.map(str::to_owned),
            losses,
            has_every_move: written.has_every_move() && !is_cut,
        })
    }

    fn new_file(&self, records: &[Record], name: Option<&Path>, hint: Hint) -> Result<Written> {
        let writer = Writer::new(name, self.format, hint.encoding);
        let mut writer = writer.map_err(|cause| RequestError::whole("format", cause))?;
        for (index, record) in records.iter().enumerate() {
            let field = format_args!("records[{index}]");
            writer.add(record).map_err(|cause| RequestError::whole(field, cause))?;
        }
        Ok(writer.finish())
    }
}

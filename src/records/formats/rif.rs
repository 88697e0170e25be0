//! RIF, the XML in which RenjuNet publishes its database of tournament games.

use std::collections::HashMap;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use crate::position::Position;
use crate::records::builder::{Builder, Games};
use crate::records::date;
use crate::records::error::{ReadError, one_line};
use crate::records::hint::{FREESTYLE, Hint, RENJU, STANDARD, sized};
use crate::records::notation::{movetext, rule_names};
use crate::records::raw_file::Input;
use crate::records::record::Record;
use crate::types::{Colour, Outcome};

const SIZE: usize = 15;
const MOST_FIELDS: usize = 64;
const LONGEST_NAME: usize = 1000;
/// The tables that games refer to.
const TABLES: [&str; 6] = ["player", "tournament", "rule", "opening", "city", "country"];

/// An element's attributes, and for a game the text of its children.
#[derive(Default)]
struct Fields(Vec<(String, String)>);

impl Fields {
    fn of(element: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = element.attributes();
        // The check for repeated names would take quadratic time.
        let fields = attributes.with_checks(false).map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.unwrap_or(attribute.value.clone());
            Ok((attribute.key.0.to_owned(), one_line(&value)))
        });
        fields.collect::<quick_xml::Result<_>>().map(Self)
    }

    /// A table's row, cut so that the many games that copy it cannot make much of a small file.
    fn abridged(mut self) -> Self {
        self.0.truncate(MOST_FIELDS);
        self.0
            .iter_mut()
            .for_each(|(_, text)| text.truncate(text.floor_char_boundary(LONGEST_NAME)));
        self
    }

    fn get(&self, name: &str) -> &str {
        self.0.iter().find(|(found, _)| found == name).map_or("", |(_, value)| value)
    }
}

#[derive(Default)]
struct Database {
    /// By the table's name and the row's id.
    rows: HashMap<(&'static str, String), Fields>,
    games: Vec<Fields>,
}

pub fn recognises(input: &Input) -> bool {
    let text = input.preview().trim_start();
    text.starts_with('<') && (text.contains("<database") || text.contains("<games"))
}

pub fn read(input: &Input) -> Games<'_> {
    let declared = match Reader::from_str(input.preview().trim_start()).read_event() {
        Ok(Event::Decl(head)) => head.encoding().and_then(|label| Some(label.ok()?.into_owned())),
        _ => None,
    };
    let text = input.decode(&input.bytes, declared.as_deref().map(str::as_bytes));
    let mut database = Database::default();
    let fault = database.load(&text).err();
    let games = std::mem::take(&mut database.games).into_iter();
    let games = games.map(move |game| database.replay(&game, input.hint));
    Box::new(games.chain(fault.map(Err)))
}

impl Database {
    /// Takes the rows and the games, up to any damage.
    fn load(&mut self, text: &str) -> Result<(), ReadError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        match self.take_elements(&mut reader) {
            Ok(0) => Ok(()),
            Ok(_) => Err(ReadError::new("the file is cut short")),
            Err(error) => {
                let before = text.bytes().take(reader.buffer_position() as usize);
                let line = before.filter(|&byte| byte == b'\n').count() + 1;
                let cause = one_line(&String::from_iter(error.to_string().chars().take(100)));
                Err(ReadError::new(format_args!("its XML is damaged on line {line}: {cause}")))
            }
        }
    }

    /// Returns how many elements are still open at the end.
    fn take_elements(&mut self, reader: &mut Reader<&[u8]>) -> quick_xml::Result<usize> {
        let mut game = None::<Fields>;
        let mut open = 0_usize;
        loop {
            match reader.read_event()? {
                Event::Start(element) => {
                    let name = element.name().0;
                    if let Some(game) = &mut game {
                        let raw = reader.read_text(element.name())?.into_inner();
                        let text = escape::unescape(&raw).unwrap_or(raw.as_ref().into());
                        game.0.push((name.to_owned(), text.trim().to_owned()));
                        continue;
                    } else if name == "game" {
                        game = Some(Fields::of(&element)?);
                    } else if let Some(table) = TABLES.into_iter().find(|&table| table == name) {
                        let row = Fields::of(&element)?;
                        self.rows.insert((table, row.get("id").to_owned()), row.abridged());
                    }
                    open += 1;
                }
                Event::End(_) => {
                    self.games.extend(game.take());
                    open = open.saturating_sub(1);
                }
                Event::Eof => return Ok(open),
                _ => {}
            }
        }
    }

    fn row(&self, table: &'static str, id: &str) -> &Fields {
        static NONE: Fields = Fields(Vec::new());
        self.rows.get(&(table, id.to_owned())).unwrap_or(&NONE)
    }

    fn replay(&self, fields: &Fields, hint: Hint) -> Result<Builder, ReadError> {
        let rule = self.row("rule", fields.get("rule"));
        // Category 1 is renju. What the others are is unconfirmed, so there the name counts.
        let name = rule_names::read(rule.get("name"));
        let declared = match name.game {
            _ if rule.get("category") == "1" => Some(RENJU),
            // RenjuNet's gomoku is played to exactly five.
            Some(FREESTYLE) if !name.is_freestyle => Some(STANDARD),
            game => game,
        };
        let likely =
            declared.unwrap_or(if rule.get("category").is_empty() { RENJU } else { STANDARD });
        let is_unstated = declared.is_none() && rule.get("category").is_empty();
        let hinted = if is_unstated { hint.gomoku() } else { hint.overriding_rule() };
        let chosen = hinted.filter(|_| declared != Some(RENJU)).unwrap_or(likely);
        let variant = sized(chosen, SIZE)?;
        let mut game = Builder::on_board(variant, declared != Some(chosen));
        self.describe(&mut game.record, fields);
        game.edit_note(|root| {
            root.remark(fields.get("info"));
            let on_board = |point: &_| Position::new(variant).grid().contains(*point);
            root.offers = movetext::points(fields.get("alt")).flatten().filter(on_board).collect();
        });
        movetext::replay(&mut game, fields.get("move")).map(|()| game)
    }

    fn describe(&self, record: &mut Record, game: &Fields) {
        record.players = ["black", "white"].map(|side| {
            let player = self.row("player", game.get(side));
            format!("{} {}", player.get("name"), player.get("surname")).trim().to_owned()
        });
        record.stated = match game.get("bresult").parse() {
            Ok(1.0) => Some(Outcome::win(Colour::Black).into()),
            Ok(0.5) => Some(Outcome::Draw.into()),
            Ok(0.0) => Some(Outcome::win(Colour::White).into()),
            _ => None,
        };
        let header = &mut record.header;
        let event = self.row("tournament", game.get("tournament"));
        let name =
            |table, fields: &Fields| self.row(table, fields.get(table)).get("name").to_owned();
        let places = [name("city", event), name("country", event)];
        header.place = Vec::from_iter(places.into_iter().filter(|it| !it.is_empty())).join(", ");
        let dates = ["start", "year"].map(|field| date::tidy(event.get(field)));
        header.date = dates.into_iter().find(|date| !date.is_empty()).unwrap_or_default();
        header.event = event.get("name").to_owned();
        header.round = game.get("round").to_owned();
        header.swaps = game.get("swap").to_owned();
        header.opening_rule = name("rule", game);
        header.remark("Opening", &name("opening", game));
        for (words, field) in
            [("Black's time", "btime"), ("White's time", "wtime"), ("RenjuNet game", "id")]
        {
            header.remark(words, game.get(field));
        }
    }
}

//! Taking over the terminal, and giving it back however the program ends.

use std::io::{self, IsTerminal, Stdout, Write};
use std::mem::ManuallyDrop;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::{panic, thread};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::TERM_SIGNALS;

use super::app::App;
use super::worker::Message;

const SIGHUP: i32 = 1;

pub fn is_present() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// The terminal in raw mode, on its second screen, until this is dropped.
pub struct Screen {
    /// Its own `drop` would panic after a hang-up, when it cannot write.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    /// The number of the signal that asked us to end, or 0.
    signal: Arc<AtomicUsize>,
}

impl Screen {
    /// Takes the terminal, and sends its input to `sender` from now on.
    pub fn open(sender: Sender<Message>) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for &number in TERM_SIGNALS.iter().chain(cfg!(unix).then_some(&SIGHUP)) {
            signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
        }
        // A release build aborts on a panic and drops nothing. Other builds must end too,
        // whichever thread it was.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // Held to the end, so that no frame is drawn over the report.
            let _stdout = io::stdout().lock();
            restore();
            report(info);
            std::process::abort();
        }));

        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let screen = Self { terminal, signal };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // After a hang-up `read` never returns, so the main loop must not be the one to call it.
        thread::Builder::new()
            .spawn(move || while sender.send(Message::Input(event::read())).is_ok() {})?;
        Ok(screen)
    }

    pub fn show(&mut self, app: &mut App) -> io::Result<()> {
        self.terminal.draw(|frame| app.draw(frame))?;
        if app.take_bell() {
            io::stdout().write_all(b"\x07")?;
        }
        io::stdout().flush()
    }

    /// The exit status, as a shell would give it, once a signal has come or the terminal has gone.
    pub fn ended(&self) -> Option<ExitCode> {
        let number = match self.signal.load(Relaxed) {
            0 if io::stdin().is_terminal() => return None,
            0 => SIGHUP as u8,
            number => number as u8,
        };
        Some(ExitCode::from(128 + number))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried whatever became of the others.
fn restore() {
    let _ = execute!(io::stdout(), DisableMouseCapture);
    let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

//! The commands, one to a file or folder. Only this module prints, and only it uses `anyhow`.

mod check;
mod convert;
mod diff;
mod eval;
mod fmt;
#[cfg(test)]
mod generated;
mod init;
mod learn;
mod lsp;
mod output;
mod parse;
mod read;
mod records;
mod source;
mod train;
mod write;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

/// Validates clinical ontologies and parsing rules, and parses patient text with them
#[derive(Parser)]
#[command(name = "ontolens", version, after_help = "Exit codes: 0 is fine, 1 is problems found, 2 is could not run.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Parse texts into findings
    Parse(parse::Arguments),
    /// Lint ontologies and rules, and test their samples
    Check(check::Arguments),
    /// Show what the working tree changes, in the ontology and in real records
    Diff(diff::Arguments),
    /// Score a project on gold trees
    Eval(eval::Arguments),
    /// Train the German parser's model from treebanks
    Train(train::Arguments),
    /// Format ontologies, rules and samples
    Fmt(fmt::Arguments),
    /// Serve an editor, on stdin and stdout
    Lsp(lsp::Arguments),
    /// Learn rules and terms from unlabelled text
    #[command(subcommand)]
    Learn(learn::Arguments),
    /// Convert an ontology between spreadsheets, JSON, OBO and .onto
    Convert(convert::Arguments),
    /// Start a small project
    Init(init::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// How a command ended that could run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Fine,
    ProblemsFound,
}

impl Outcome {
    fn problems_if(found: bool) -> Self {
        if found { Self::ProblemsFound } else { Self::Fine }
    }
}

pub fn main() -> ExitCode {
    // A panic's message may quote a patient's text, and stderr is often kept in a log.
    std::panic::set_hook(Box::new(|panic| {
        panic.location().iter().for_each(|location| eprintln!("ontolens: internal error at {location}"));
    }));
    let result = match Arguments::parse().command {
        Command::Parse(arguments) => parse::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Eval(arguments) => eval::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Fmt(arguments) => fmt::run(&arguments),
        Command::Lsp(arguments) => lsp::run(&arguments),
        Command::Learn(arguments) => learn::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        Command::Completions { shell } => completions(shell),
    };
    match result {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::ProblemsFound) => ExitCode::from(1),
        // The reader has seen enough, as `head` does.
        Err(error) if is_io(&error, io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        // An error about a file names it, so a bare one is about stdout.
        Err(error) if error.chain().len() == 1 && is_io(&error, io::ErrorKind::StorageFull) => {
            anstream::eprintln!("error: can't write the output: {error}");
            ExitCode::from(2)
        }
        Err(error) => {
            anstream::eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn is_io(error: &anyhow::Error, kind: io::ErrorKind) -> bool {
    error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>()).any(|it| it.kind() == kind)
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "ontolens", &mut script);
    io::Write::write_all(&mut io::stdout(), &script)?;
    Ok(Outcome::Fine)
}

//! Arithmetic as Python reads it, which is how models write it: `-2 ** 2` is -4, and `-7 % 3` is 2.

use std::f64::consts::{E, PI};
use std::iter::Peekable;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use vetsh_toolset::template::pattern;

const MAX_DEPTH: u8 = 64;
/// How tightly a sign binds: more than `*`, and less than `**`.
const SIGN: u8 = 3;

pub fn evaluate(expression: &str) -> Result<f64> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\d.][\d._]*([eE][-+]?\d+)?|\w+|\*\*|//|\S"));
    let mut tokens = TOKEN.find_iter(expression).map(|token| token.as_str()).peekable();
    let number = above(0, &mut tokens, 0)?;
    tokens.next().map_or(Ok(number), |stray| bail!("`{stray}` is out of place; the operators are + - * / // % **"))
}

/// Reads an operand, and the operators after it that bind more tightly than `least`.
fn above<'t>(least: u8, tokens: &mut Peekable<impl Iterator<Item = &'t str>>, depth: u8) -> Result<f64> {
    ensure!(depth < MAX_DEPTH, "the expression is nested more than {MAX_DEPTH} deep");
    let mut value = match tokens.next().context("the expression ends too soon")? {
        "-" => -above(SIGN, tokens, depth + 1)?,
        "+" => above(SIGN, tokens, depth + 1)?,
        "pi" => PI,
        "e" => E,
        "(" => apply("", &arguments(tokens, depth)?)?,
        name if tokens.next_if_eq(&"(").is_some() => apply(name, &arguments(tokens, depth)?)?,
        number => number.replace('_', "").parse().ok().with_context(|| format!("`{number}` is not a number"))?,
    };
    loop {
        ensure!(value.is_finite(), "the result is not a finite number");
        let (binding, combine): (u8, fn(f64, f64) -> f64) = match tokens.peek().copied() {
            Some("+") => (1, |a, b| a + b),
            Some("-") => (1, |a, b| a - b),
            Some("*") => (2, |a, b| a * b),
            Some("/") => (2, |a, b| a / b),
            Some("//") => (2, |a, b| (a / b).floor()),
            Some("%") => (2, |a, b| (a % b + b) % b),
            Some("**") => (4, f64::powf),
            _ => return Ok(value),
        };
        if binding <= least {
            return Ok(value);
        }
        tokens.next();
        // Powers group to the right.
        value = combine(value, above(binding.min(SIGN), tokens, depth + 1)?);
    }
}

/// What follows an opening parenthesis.
fn arguments<'t>(tokens: &mut Peekable<impl Iterator<Item = &'t str>>, depth: u8) -> Result<Vec<f64>> {
    let mut all = vec![above(0, tokens, depth + 1)?];
    while tokens.next_if_eq(&",").is_some() {
        all.push(above(0, tokens, depth + 1)?);
    }
    ensure!(tokens.next() == Some(")"), "a `(` is not closed");
    Ok(all)
}

fn apply(name: &str, arguments: &[f64]) -> Result<f64> {
    Ok(match (name, arguments) {
        ("", [x]) => *x,
        ("abs", [x]) => x.abs(),
        ("sqrt", [x]) => x.sqrt(),
        ("floor", [x]) => x.floor(),
        ("ceil", [x]) => x.ceil(),
        ("exp", [x]) => x.exp(),
        ("log", [x]) => x.ln(),
        ("log", [x, base]) => x.log(*base),
        ("log2", [x]) => x.log2(),
        ("log10", [x]) => x.log10(),
        ("pow", [x, power]) => x.powf(*power),
        ("round", [x]) => x.round_ties_even(),
        ("round", [x, digits]) => (x * 10_f64.powf(*digits)).round_ties_even() / 10_f64.powf(*digits),
        ("min", all) => all.iter().copied().fold(f64::INFINITY, f64::min),
        ("max", all) => all.iter().copied().fold(f64::NEG_INFINITY, f64::max),
        _ => bail!("there is no function `{name}` of {} numbers", arguments.len()),
    })
}

//! Splits this crate's WGSL into functions, by its comments and brackets. Printing one gives back its text.

use std::fmt;

#[derive(Clone)]
pub(super) enum Token {
    /// A name, a keyword or a run of digits.
    Word(String),
    Symbol(char),
    Space(String),
    Comment(String),
    /// What is between round brackets, split at its commas.
    List(Vec<Vec<Token>>),
    /// What is between braces.
    Block(Vec<Token>),
}

/// A function, with the comments above it.
#[derive(Clone)]
pub(crate) struct Function {
    name: String,
    pub(super) tokens: Vec<Token>,
}

impl Function {
    /// `None` for any other declaration.
    pub(super) fn new(tokens: Vec<Token>) -> Option<Self> {
        let name = words(&tokens).into_iter().skip_while(|&word| word != "fn").nth(1)?.to_owned();
        Some(Self { name, tokens })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Every word outside its comments, in order.
    pub(crate) fn words(&self) -> Vec<&str> {
        words(&self.tokens)
    }
}

impl fmt::Display for Function {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(print(&self.tokens).trim_start())
    }
}

/// The functions of valid WGSL. Other declarations are left out, and so are `//!` comments, which describe a file.
pub(crate) fn parse_functions(mut source: &str) -> Vec<Function> {
    let mut tokens = take_tokens(&mut source, &[]);
    tokens.retain(|token| !matches!(token, Token::Comment(text) if text.starts_with("//!")));
    tokens
        .split_inclusive(|token| matches!(token, Token::Block(_) | Token::Symbol(';')))
        .filter_map(|declaration| Function::new(declaration.to_vec()))
        .collect()
}

/// Reads up to the end, or to one of `stops` that is outside all brackets and comments.
fn take_tokens(source: &mut &str, stops: &[char]) -> Vec<Token> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next().filter(|first| !stops.contains(first)) {
        tokens.push(if source.starts_with("//") {
            Token::Comment(take_while(source, |c| c != '\n'))
        } else if source.starts_with("/*") {
            Token::Comment(take_block_comment(source))
        } else if first.is_whitespace() {
            Token::Space(take_while(source, char::is_whitespace))
        } else if is_word(first) {
            Token::Word(take_while(source, is_word))
        } else {
            match take_char(source) {
                '(' => take_list(source),
                '{' => take_block(source),
                symbol => Token::Symbol(symbol),
            }
        });
    }
    tokens
}

fn take_list(source: &mut &str) -> Token {
    let mut items = Vec::new();
    loop {
        items.push(take_tokens(source, &[',', ')']));
        if take_char(source) == ')' {
            return Token::List(items);
        }
    }
}

fn take_block(source: &mut &str) -> Token {
    let statements = take_tokens(source, &['}']);
    take_char(source);
    Token::Block(statements)
}

/// In WGSL, these nest.
fn take_block_comment(source: &mut &str) -> String {
    let (start, mut depth) = (*source, 0);
    loop {
        if let Some(rest) = source.strip_prefix("/*") {
            (*source, depth) = (rest, depth + 1);
        } else if let Some(rest) = source.strip_prefix("*/") {
            (*source, depth) = (rest, depth - 1);
        } else {
            take_char(source);
        }
        if depth == 0 {
            return start[..start.len() - source.len()].to_owned();
        }
    }
}

fn take_char(source: &mut &str) -> char {
    let first = source.chars().next().expect("every bracket and comment in the WGSL is closed");
    *source = &source[first.len_utf8()..];
    first
}

fn take_while(source: &mut &str, belongs: impl Fn(char) -> bool) -> String {
    let (taken, rest) = source.split_at(source.find(|c| !belongs(c)).unwrap_or(source.len()));
    *source = rest;
    taken.to_owned()
}

pub(super) fn words(tokens: &[Token]) -> Vec<&str> {
    let mut found = Vec::new();
    for token in tokens {
        match token {
            Token::Word(word) => found.push(word.as_str()),
            Token::List(items) => found.extend(items.iter().flat_map(|item| words(item))),
            Token::Block(statements) => found.extend(words(statements)),
            Token::Symbol(_) | Token::Space(_) | Token::Comment(_) => {}
        }
    }
    found
}

fn print(tokens: &[Token]) -> String {
    let text = |token: &Token| match token {
        Token::Word(text) | Token::Space(text) | Token::Comment(text) => text.clone(),
        Token::Symbol(symbol) => symbol.to_string(),
        Token::List(items) => {
            format!("({})", items.iter().map(|item| print(item)).collect::<Vec<_>>().join(","))
        }
        Token::Block(statements) => format!("{{{}}}", print(statements)),
    };
    tokens.iter().map(text).collect()
}

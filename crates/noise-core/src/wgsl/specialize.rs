//! Cuts a general WGSL function down to what one kernel needs, so that an export has no dead code.

use std::collections::HashMap;

use super::syntax::{Function, Token, words};

#[derive(Default)]
pub(crate) struct Specialization {
    omitted: Vec<String>,
    bypassed: Vec<String>,
    replaced: HashMap<String, String>,
}

impl Specialization {
    /// Removes a parameter, and every argument that reads it.
    pub(crate) fn omit_parameter(&mut self, parameter: &str) {
        self.omitted.push(parameter.to_owned());
    }

    /// Turns each call of a function into its first argument.
    pub(crate) fn bypass(&mut self, function: &str) {
        self.bypassed.push(function.to_owned());
    }

    /// Writes another name, or a number, in place of a name.
    pub(crate) fn replace(&mut self, name: &str, replacement: String) {
        self.replaced.insert(name.to_owned(), replacement);
    }

    pub(crate) fn apply(&self, function: &Function) -> Function {
        Function::new(self.rewrite(&function.tokens)).expect("it is still a function")
    }

    fn rewrite(&self, mut tokens: &[Token]) -> Vec<Token> {
        let mut rewritten = Vec::new();
        while let [token, rest @ ..] = tokens {
            if let [Token::Word(name), Token::List(arguments), after @ ..] = tokens
                && self.bypassed.contains(name)
            {
                let is_whole_expression = after.is_empty() && rewritten.iter().all(is_space);
                let argument = self.rewrite(&arguments[0]);
                // Next to an operator, `a + b` needs its brackets.
                if is_whole_expression || !argument.iter().any(is_operator) {
                    rewritten.extend(argument);
                } else {
                    rewritten.push(Token::List(vec![argument]));
                }
                tokens = after;
                continue;
            }
            rewritten.push(match token {
                Token::Word(word) => Token::Word(self.replaced.get(word).unwrap_or(word).clone()),
                Token::List(items) => Token::List(self.rewrite_list(items)),
                Token::Block(statements) => Token::Block(self.rewrite(statements)),
                Token::Symbol(_) | Token::Space(_) | Token::Comment(_) => token.clone(),
            });
            tokens = rest;
        }
        rewritten
    }

    /// Inner lists go first, so `f(g(x, omitted))` becomes `f(g(x))`.
    fn rewrite_list(&self, items: &[Vec<Token>]) -> Vec<Vec<Token>> {
        let reads_omitted =
            |item: &[Token]| self.omitted.iter().any(|name| words(item).contains(&name.as_str()));
        items.iter().map(|item| self.rewrite(item)).filter(|item| !reads_omitted(item)).collect()
    }
}

fn is_space(token: &Token) -> bool {
    matches!(token, Token::Space(_))
}

fn is_operator(token: &Token) -> bool {
    matches!(token, Token::Symbol(symbol) if *symbol != '.')
}

//! What can be told of each function by reading it: what it does, and which variables it may change.

use std::collections::{HashMap, HashSet};

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, FnPtr, Stmt};

use super::Effect;

/// Rhai's functions that may change their first argument.
const CHANGING: &str = "append chop clear crop dedup drain fill_with for_each insert make_lower make_upper mixin pad pop push \
    remove replace retain reverse set set_bit set_bits set_tag shift sort sort_by sort_desc splice split take trim truncate";

/// A function's name, and its number of parameters.
pub type Signature = (String, usize);

/// A function, a closure or the top level.
#[derive(Default)]
pub struct Body {
    pub parameters: Vec<String>,
    pub statements: Vec<Stmt>,
    pub effect: Effect,
    pub has_this: bool,
    /// The names of the variables that it or its closures may change.
    pub changes: HashSet<String>,
}

pub struct Survey {
    pub top_level: Body,
    pub functions: HashMap<Signature, Body>,
    pub closures: HashMap<String, FnPtr>,
    /// The keys of its maps, which may hold closures to call as methods.
    pub keys: HashSet<String>,
    /// Whether any of it calls `print` or `debug`.
    pub prints: bool,
    is_game: bool,
    has_this: bool,
}

impl Survey {
    pub fn of(ast: &AST, is_game: bool) -> Self {
        let mut survey = Self {
            top_level: Body { statements: ast.statements().to_vec(), ..Body::default() },
            functions: HashMap::new(),
            closures: HashMap::new(),
            keys: HashSet::new(),
            prints: false,
            is_game,
            has_this: false,
        };
        for function in ast.iter_fn_def() {
            let parameters: Vec<String> = function.params.iter().map(ToString::to_string).collect();
            let statements = statements_of(ast, &function.name, parameters.len());
            let has_this = survey.note_names(&statements);
            let signature = (function.name.to_string(), parameters.len());
            survey.functions.insert(signature, Body { parameters, statements, has_this, ..Body::default() });
            survey.has_this |= has_this;
        }
        survey.note_names(ast.statements());
        while survey.pass() {}
        survey.top_level.changes = survey.read(ast.statements()).1;
        survey
    }

    /// Says whether `this` is among them.
    fn note_names(&mut self, statements: &[Stmt]) -> bool {
        let mut has_this = false;
        walk(statements, &mut |node| match node {
            Node::Expr(Expr::ThisPtr(_)) => has_this = true,
            Node::Stmt(Stmt::FnCall(call, _)) | Node::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => {
                self.prints |= matches!(call.name.as_str(), "print" | "debug");
            }
            Node::Expr(Expr::Map(map, _)) => self.keys.extend(map.1.keys().map(ToString::to_string)),
            Node::Expr(Expr::Property(property, _)) => _ = self.keys.insert(property.2.to_string()),
            Node::Expr(expr) => self.closures.extend(pointer(expr).map(|it| (it.fn_name().to_owned(), it))),
            _ => {}
        });
        has_this
    }

    /// Says whether it has found anything new.
    fn pass(&mut self) -> bool {
        let read: Vec<_> =
            self.functions.iter().map(|(signature, body)| (signature.clone(), self.read(&body.statements))).collect();
        let mut has_changed = false;
        for (signature, (effect, changes)) in read {
            let body = self.functions.entry(signature).or_default();
            has_changed |= effect != body.effect || changes != body.changes;
            (body.effect, body.changes) = (effect, changes);
        }
        has_changed
    }

    /// The effect of some statements, and the variables that they may change.
    pub fn read(&self, statements: &[Stmt]) -> (Effect, HashSet<String>) {
        let (mut effect, mut changes) = (Effect::None, HashSet::new());
        walk(statements, &mut |node| match node {
            Node::Stmt(Stmt::Assignment(assignment)) => changes.extend(root(&assignment.1.lhs)),
            Node::Stmt(Stmt::FnCall(call, _)) | Node::Expr(Expr::FnCall(call, _)) => {
                effect = effect.max(self.effect_of(call));
                changes.extend(call.args.first().filter(|_| self.may_change(call, false)).and_then(root));
            }
            Node::Expr(Expr::MethodCall(call, _)) => effect = effect.max(self.effect_of(call)),
            Node::Expr(chain @ (Expr::Dot(..) | Expr::Index(..))) => {
                let is_changing = |step: &Step| matches!(step.link, Link::Method(call) if self.may_change(call, true));
                if steps(chain).1.iter().any(is_changing) {
                    changes.extend(root(chain));
                }
            }
            Node::Expr(expr) => {
                if let Some(closure) = pointer(expr).and_then(|it| self.closure(it.fn_name())) {
                    effect = effect.max(closure.effect);
                    changes.extend(closure.changes.iter().cloned());
                }
            }
            Node::Stmt(_) => {}
        });
        (effect, changes)
    }

    pub fn closure(&self, name: &str) -> Option<&Body> {
        self.functions.iter().find(|((own, _), _)| own == name).map(|(_, body)| body)
    }

    /// The script's own function that a call means. In a method, the object is `this` and no parameter.
    pub fn own(&self, call: &FnCallExpr) -> Option<&Body> {
        self.functions.get(&(call.name.to_string(), call.args.len()))
    }

    /// The effect of the call itself, without those of its arguments.
    pub fn effect_of(&self, call: &FnCallExpr) -> Effect {
        match (self.own(call), call.name.as_str()) {
            (Some(own), _) => own.effect,
            _ if !self.is_game => Effect::None,
            (_, "say") => Effect::Says,
            (_, "roll" | "draw") => Effect::Rolls,
            (_, "choose" | "ask" | "gain" | "finish") => Effect::Steers,
            _ => Effect::None,
        }
    }

    /// Whether a call may change its object, or else its first argument.
    pub fn may_change(&self, call: &FnCallExpr, is_method: bool) -> bool {
        match self.own(call) {
            Some(own) => is_method && own.has_this,
            // A closure that it is given may change `this`.
            None => is_changing(&call.name) || self.has_this && call.op_token.is_none() && call.name != "curry",
        }
    }
}

/// The variables that a statement names.
pub fn variables_in(statement: &Stmt) -> HashSet<&str> {
    let mut named = HashSet::new();
    walk(std::slice::from_ref(statement), &mut |node| {
        if let Node::Expr(Expr::Variable(variable, ..)) = node {
            named.insert(variable.1.as_str());
        }
    });
    named
}

/// Whether a script names a variable anywhere but where it declares it.
pub fn is_used(ast: &AST, variable: &str) -> bool {
    all_statements(ast).iter().any(|statement| variables_in(statement).contains(variable))
}

fn all_statements(ast: &AST) -> Vec<Stmt> {
    let in_functions = ast.iter_functions().flat_map(|own| statements_of(ast, own.name, own.params.len()));
    ast.statements().iter().cloned().chain(in_functions).collect()
}

/// The strings and letters that a script writes anywhere but in a test for them.
pub fn held_texts(ast: &AST) -> HashSet<String> {
    let text = |expr: &Expr| match expr {
        Expr::StringConstant(text, _) => Some(text.to_string()),
        Expr::CharConstant(letter, _) => Some(letter.to_string()),
        _ => None,
    };
    let mut uses: HashMap<String, i32> = HashMap::new();
    walk(&all_statements(ast), &mut |node| match node {
        Node::Stmt(Stmt::FnCall(call, _)) | Node::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _)) => {
            if matches!(call.name.as_str(), "==" | "!=" | "contains") {
                call.args.iter().filter_map(text).for_each(|tested| *uses.entry(tested).or_default() -= 1);
            }
        }
        Node::Expr(expr) => text(expr).into_iter().for_each(|written| *uses.entry(written).or_default() += 1),
        Node::Stmt(_) => {}
    });
    uses.into_iter().filter_map(|(text, uses)| (uses > 0).then_some(text)).collect()
}

/// Whether some statements assign to a variable of this name.
pub fn assigns(statements: &[Stmt], name: &str) -> bool {
    let mut is_found = false;
    walk(statements, &mut |node| {
        if let Node::Stmt(Stmt::Assignment(assignment)) = node {
            is_found |= root(&assignment.1.lhs).is_some_and(|root| root == name);
        }
    });
    is_found
}

pub fn is_changing(name: &str) -> bool {
    CHANGING.split(' ').any(|known| known == name)
}

/// The function of a closure, without anything that it captures.
pub fn pointer(expr: &Expr) -> Option<FnPtr> {
    if let Expr::DynamicConstant(value, _) = expr { value.read_lock::<FnPtr>().map(|it| it.clone()) } else { None }
}

/// The variable that a chain such as `a[1].b` starts from.
fn root(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Variable(variable, ..) => Some(variable.1.to_string()),
        Expr::ThisPtr(_) => Some("this".into()),
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => root(&pair.lhs),
        _ => None,
    }
}

/// Rhai shows a function's statements only to a walk.
fn statements_of(ast: &AST, name: &str, parameters: usize) -> Vec<Stmt> {
    let mut body = Vec::new();
    let mut alone = ast.clone_functions_only();
    alone.retain_functions(|_, _, other, count| (other, count) == (name, parameters)).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            body.push((*statement).clone());
        }
        true
    });
    body
}

/// One step of a chain.
pub struct Step<'a> {
    pub link: Link<'a>,
    /// Whether it is `?.` or `?[`.
    pub is_optional: bool,
}

#[derive(Clone, Copy)]
pub enum Link<'a> {
    Index(&'a Expr),
    Property(&'a str),
    Method(&'a FnCallExpr),
}

/// What a chain starts from, and its steps. Rhai nests `a.b[c].d` to the right, as `a . (b [ (c . d))`.
pub fn steps(chain: &Expr) -> (&Expr, Vec<Step<'_>>) {
    let (Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _)) = chain else { return (chain, Vec::new()) };
    let (first, mut rest) = if flags.contains(ASTFlags::BREAK) { (&pair.rhs, Vec::new()) } else { steps(&pair.rhs) };
    let link = match (chain, first) {
        (Expr::Dot(..), Expr::MethodCall(call, _)) => Link::Method(call),
        (Expr::Dot(..), Expr::Property(property, _)) => Link::Property(&property.2),
        _ => Link::Index(first),
    };
    rest.insert(0, Step { link, is_optional: flags.contains(ASTFlags::NEGATED) });
    (&pair.lhs, rest)
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

/// Visits all that is in some statements. Rhai's own walk leaves parts out, such as the arguments of a method.
pub fn walk<'a>(statements: &'a [Stmt], visit: &mut dyn FnMut(Node<'a>)) {
    let mut left: Vec<Node> = statements.iter().map(Node::Stmt).collect();
    while let Some(node) = left.pop() {
        visit(node);
        let (expressions, blocks): (Vec<&Expr>, Vec<&[Stmt]>) = match node {
            Node::Stmt(statement) => parts_of_statement(statement),
            Node::Expr(Expr::Stmt(block)) => (Vec::new(), vec![block.statements()]),
            Node::Expr(expr) => (parts_of_expression(expr), Vec::new()),
        };
        left.extend(expressions.into_iter().map(Node::Expr));
        left.extend(blocks.into_iter().flatten().map(Node::Stmt));
    }
}

fn parts_of_statement(statement: &Stmt) -> (Vec<&Expr>, Vec<&[Stmt]>) {
    let expressions = match statement {
        Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) | Stmt::TryCatch(flow, _) => {
            return (vec![&flow.expr], vec![flow.body.statements(), flow.branch.statements()]);
        }
        Stmt::For(parts, _) => return (vec![&parts.2.expr], vec![parts.2.body.statements()]),
        Stmt::Block(block) => return (Vec::new(), vec![block.statements()]),
        Stmt::Switch(parts, _) => {
            parts.1.expressions.iter().flat_map(|case| [&case.lhs, &case.rhs]).chain([&parts.0]).collect()
        }
        Stmt::Var(definition, ..) => vec![&definition.1],
        Stmt::Assignment(assignment) => vec![&assignment.1.lhs, &assignment.1.rhs],
        Stmt::FnCall(call, _) => call.args.iter().collect(),
        Stmt::Expr(expr) | Stmt::BreakLoop(Some(expr), ..) | Stmt::Return(Some(expr), ..) => vec![&**expr],
        _ => Vec::new(),
    };
    (expressions, Vec::new())
}

fn parts_of_expression(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::InterpolatedString(parts, _) | Expr::Array(parts, _) => parts.iter().collect(),
        Expr::And(parts, _) | Expr::Or(parts, _) | Expr::Coalesce(parts, _) => parts.iter().collect(),
        Expr::Map(map, _) => map.0.iter().map(|(_, value)| value).collect(),
        Expr::FnCall(call, _) | Expr::MethodCall(call, _) => call.args.iter().collect(),
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => vec![&pair.lhs, &pair.rhs],
        _ => Vec::new(),
    }
}

//! Disassembles x86-64 and aarch64, and reduces each instruction to what it does to the flow of
//! control and to the registers that a call could go through.

use anyhow::{Result, bail};
use capstone::Capstone;
use capstone::arch::{BuildsCapstone, BuildsCapstoneSyntax, arm64, x86};
use object::Architecture;

pub(super) struct Instruction {
    pub(super) address: u64,
    pub(super) size: usize,
    pub(super) mnemonic: String,
    pub(super) operands: String,
    pub(super) effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Effect {
    None,
    /// It only aligns what follows.
    Padding,
    Set(String, Operand),
    /// It leaves unknown values in these registers.
    Clobber(Vec<String>),
    Call(Operand),
    Jump(Operand),
    /// A conditional jump.
    Branch(u64),
    Return,
    Trap,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Operand {
    Constant(u64),
    /// A register plus an offset.
    Register(String, u64),
    /// The word in memory there.
    Load(Box<Operand>),
    /// A sum of registers, which is how the target of a jump table is found.
    Sum,
    Unknown,
}

/// Where a call leaves its result, on either architecture.
pub(super) const RESULT_REGISTERS: [&str; 4] = ["rax", "rdx", "x0", "x1"];

pub(super) struct Decoder {
    capstone: Capstone,
    /// Takes the mnemonic, the operands, and the address of the next instruction.
    effect: fn(&str, &[&str], u64) -> Effect,
}

impl Decoder {
    pub(super) fn new(architecture: Architecture) -> Result<Self> {
        let mut decoder = match architecture {
            Architecture::X86_64 => {
                let x86 = Capstone::new().x86().mode(x86::ArchMode::Mode64);
                Self { capstone: x86.syntax(x86::ArchSyntax::Intel).build()?, effect: x86_effect }
            }
            Architecture::Aarch64 => {
                let capstone = Capstone::new().arm64().mode(arm64::ArchMode::Arm).build()?;
                Self { capstone, effect: aarch64_effect }
            }
            other => bail!("cannot disassemble {other:?}, but only x86-64 and aarch64"),
        };
        // Otherwise an instruction that it does not know would silently end the function.
        decoder.capstone.set_skipdata(true)?;
        Ok(decoder)
    }

    pub(super) fn decode(&self, bytes: &[u8], address: u64) -> Result<Vec<Instruction>> {
        let decoded = self.capstone.disasm_all(bytes, address)?;
        Ok(Vec::from_iter(decoded.iter().map(|it| {
            let (mnemonic, operands) = (it.mnemonic().unwrap_or("?"), it.op_str().unwrap_or(""));
            // Prefixes such as `notrack` come first.
            let operation = mnemonic.rsplit(' ').next().unwrap_or(mnemonic);
            let next = it.address() + it.len() as u64;
            Instruction {
                address: it.address(),
                size: it.len(),
                effect: (self.effect)(operation, &Vec::from_iter(operands.split(", ")), next),
                mnemonic: mnemonic.to_owned(),
                operands: operands.to_owned(),
            }
        })))
    }
}

/// Writes to part of a register are not followed, since no call goes through one that is half set.
fn x86_effect(operation: &str, operands: &[&str], next: u64) -> Effect {
    let place = |text: &str| match text.strip_prefix("[rip ")?.strip_suffix(']')?.split_once(' ')? {
        ("+", offset) => Some(Operand::Constant(next.wrapping_add(number(offset)?))),
        (_, offset) => Some(Operand::Constant(next.wrapping_sub(number(offset)?))),
    };
    let value = |text: &str| match text.strip_prefix("qword ptr ") {
        Some(memory) => place(memory).map_or(Operand::Unknown, |at| Operand::Load(at.into())),
        None => plain(text),
    };
    match (operation, operands) {
        ("nop", _) => Effect::Padding,
        ("ret", _) => Effect::Return,
        ("ud2" | "int3" | "hlt", _) => Effect::Trap,
        ("call", [to]) => Effect::Call(value(to)),
        ("jmp", [to]) => Effect::Jump(value(to)),
        (_, [to]) if operation.starts_with('j') => number(to).map_or(Effect::None, Effect::Branch),
        ("cmp" | "test" | "push" | "bt", _) => Effect::None,
        ("mov", &[to, from]) => Effect::Set(to.to_owned(), value(from)),
        ("lea", &[to, from]) => Effect::Set(to.to_owned(), place(from).unwrap_or(Operand::Unknown)),
        ("add", &[to, _]) => Effect::Set(to.to_owned(), Operand::Sum),
        ("xchg", _) => clobber(operands, 2),
        _ => clobber(operands, 1),
    }
}

fn aarch64_effect(operation: &str, operands: &[&str], _: u64) -> Effect {
    let load = |base: &str, offset: Option<u64>| match (base.strip_prefix('['), offset) {
        (Some(base), Some(offset)) => {
            Operand::Load(Operand::Register(base.to_owned(), offset).into())
        }
        _ => Operand::Unknown,
    };
    let is_branch = ["b.", "cbz", "cbnz", "tbz", "tbnz"].iter().any(|it| operation.starts_with(it));
    match (operation, operands) {
        ("nop", _) => Effect::Padding,
        ("ret" | "retaa" | "retab", _) => Effect::Return,
        ("brk" | "udf", _) => Effect::Trap,
        ("bl" | "blr", [to]) => Effect::Call(plain(to)),
        ("b" | "br", [to]) => Effect::Jump(plain(to)),
        (_, [.., to]) if is_branch => number(to).map_or(Effect::None, Effect::Branch),
        ("cmp" | "cmn" | "tst" | "ccmp" | "str" | "stur" | "stp", _) => Effect::None,
        ("adr" | "adrp" | "mov", &[to, from]) => Effect::Set(to.to_owned(), plain(from)),
        ("ldr", &[to, base]) => {
            Effect::Set(to.to_owned(), load(base.trim_end_matches(']'), Some(0)))
        }
        ("ldr", &[to, base, offset]) => {
            Effect::Set(to.to_owned(), load(base, offset.strip_suffix(']').and_then(number)))
        }
        ("add", &[to, base, addend, ref shift @ ..]) => {
            let offset = number(addend).filter(|_| shift.is_empty());
            Effect::Set(
                to.to_owned(),
                offset.map_or(Operand::Sum, |it| Operand::Register(base.to_owned(), it)),
            )
        }
        ("ldp", _) => clobber(operands, 2),
        _ => clobber(operands, 1),
    }
}

/// A number or a register.
fn plain(text: &str) -> Operand {
    number(text).map_or_else(|| Operand::Register(text.to_owned(), 0), Operand::Constant)
}

fn clobber(operands: &[&str], count: usize) -> Effect {
    Effect::Clobber(operands.iter().take(count).map(|&name| name.to_owned()).collect())
}

fn number(text: &str) -> Option<u64> {
    let text = text.trim_start_matches('#');
    text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16)).ok()
}

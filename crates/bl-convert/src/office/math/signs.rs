//! TeX's names for signs, accents and functions. A sign that is not here stays the character that it is.

/// Each word is a sign, and then its command.
const SIGNS: &str = "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa λlambda μmu \
    νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi \
    ΣSigma ΦPhi ΨPsi ΩOmega ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋀bigwedge ⋁bigvee ±pm ∓mp ×times \
    ÷div ⋅cdot ∙cdot ·cdot ∘circ ⊕oplus ⊗otimes ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ≅cong ∝propto ≪ll ≫gg ∈in ∉notin ⊂subset \
    ⊆subseteq ⊃supset ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee ∞infty ∂partial ∇nabla →to ←leftarrow \
    ↔leftrightarrow ⇒Rightarrow ⇔Leftrightarrow …ldots ⋯cdots ⋮vdots ⋱ddots ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor \
    ⌋rfloor ⌈lceil ⌉rceil ‖Vert ⊥perp ∥parallel ∠angle";
const ACCENTS: &str = "\u{300}grave \u{301}acute \u{302}hat \u{303}tilde \u{304}bar \u{305}bar \u{306}breve \u{307}dot \
    \u{308}ddot \u{30c}check \u{20d7}vec ⏞overbrace ⏟underbrace";
const FUNCTIONS: &str = "sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan log ln lg exp lim min max sup inf det gcd arg dim";

/// A command ends in a space, so that a letter can follow it.
pub fn escaped(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' | '%' | '#' | '&' | '_' | '$' => tex.extend(['\\', c]),
            '\\' => tex.push_str("\\backslash "),
            '−' | '–' => tex.push('-'),
            // Operators that are never drawn.
            '\u{2061}'..='\u{2064}' => {}
            _ if c.is_ascii() => tex.push(c),
            _ => match SIGNS.split(' ').find_map(|word| word.strip_prefix(c)) {
                Some(command) => tex.extend(["\\", command, " "]),
                None => tex.push(c),
            },
        }
    }
    tex
}

/// For `\text`, in which the commands for signs do not work.
pub fn escaped_text(text: &str) -> String {
    text.chars().map(|c| if c.is_ascii() { escaped(&c.to_string()) } else { c.to_string() }).collect()
}

pub fn accent(sign: &str) -> Option<&'static str> {
    let sign = sign.chars().next().filter(|sign| !sign.is_ascii())?;
    ACCENTS.split(' ').find_map(|word| word.strip_prefix(sign))
}

pub fn function(name: &str) -> Option<String> {
    FUNCTIONS.split(' ').find(|known| *known == name.trim()).map(|name| format!("\\{name} "))
}

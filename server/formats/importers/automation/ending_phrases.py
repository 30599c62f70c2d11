"""The phrases that say how an effect ends: durations, escapes and repeated saves."""

import re

from server.formats.importers.automation.sentences import WHOSE, Phrases, Reader, Sentence, is_the_targets
from server.formats.importers.prose import counts

PHRASES = Phrases[Reader]()
_SAVE = r"the sav(?:e|ing throw)"


@PHRASES.add(r"\(escape DC (\d\d?)\)(?: from (?:one|both|all) [\w' ]{1,40})?")
def _escape(said: Sentence, found: re.Match[str]) -> None:
    said.escape = found[1]


@PHRASES.add(
    r"^(?=.{0,200}(?:escap|burst|detach|free ))[^.]{0,200}DC (\d\d?) Strength(?: \(Athletics\))? check[^.]*+"
    r"|^On a success(?:ful check)?, the \w{6,8} escapes[^.]*+"
)
def _breaking_free(said: Sentence, found: re.Match[str]) -> None:
    said.escape, said.marks["escape"] = found[1] or "", ""


@PHRASES.add(r"reduction lasts until removed by [\w ]{1,60}")
def _lasting_drain(said: Sentence, _: re.Match[str]) -> None:
    said.marks["lasting drain"] = ""


@PHRASES.add(r"with disadvantage if the [\w -]{2,30} is within line of sight")
def _aside(said: Sentence, found: re.Match[str]) -> None:
    said.asides.append(f"It repeats the save {found[0]}.")


@PHRASES.add(
    r"(?:(?:^otherwise, )?(?:these|this|the) effects? lasts? (?:for )?|\bfor )(?P<count>[1-9]\d{0,2}"
    r"|one|an?) "
    r"(?:\([\dd +]{3,9}\) )?"
    r"(?P<unit>round|minute|hour|day)s?|^after (?P<minutes>\d\d?) minutes?, it succeeds automatically"
    r"|for the same duration"
)
def _lasts(said: Sentence, found: re.Match[str]) -> None:
    if count := found["count"] or found["minutes"]:
        said.duration = counts.duration(count, found["unit"] or "minute")
    else:
        said.marks["as long"] = ""


@PHRASES.add(
    rf"(?:this effect lasts )?\b(?:until|before) the (?P<edge>start|end) of {WHOSE} (?P<next>next )?turn"
)
def _until_a_turn(said: Sentence, found: re.Match[str]) -> None:
    who = "target" if is_the_targets(found["whose"]) else "user"
    said.duration = f"{who} {found['edge'].lower()}" if found["next"] else "this turn"


@PHRASES.add(
    r"until the (?!target|creature)[\w -]{2,30} (?:dies|is destroyed)(?<!web is destroyed)(?<!rope is "
    r"destroyed)"
)
def _until_it_dies(said: Sentence, _: re.Match[str]) -> None:
    said.until.append("source-dies")


@PHRASES.add(
    r"(?:(?:this effect ends for \w{1,3} \w{6,8}|which ends early|the target wakes up) if|until) "
    r"(?:it|the target|the creature) takes (?:any )?damage(?:,? or [\w ]{1,70} to (?:wake it"
    r"|shake it awake))?"
)
def _until_hurt(said: Sentence, _: re.Match[str]) -> None:
    said.until.append("damaged")


@PHRASES.add(
    rf"(?:can (?:also )?)?repeats? {_SAVE} (?:at the end of|on) each of (?:its|their) turns"
    rf"|at the end of each of its turns, the target repeats {_SAVE}"
)
def _repeats(said: Sentence, _: re.Match[str]) -> None:
    said.marks["repeat"] = ""


@PHRASES.add(rf"repeats? {_SAVE} at the end of its next turn|(?:at which point|when) it repeats {_SAVE}")
def _worsens(said: Sentence, _: re.Match[str]) -> None:
    said.marks["worsens"] = ""


@PHRASES.add(
    r"(?:whenever|if) the \w{0,9} ?target (?:takes damage|suffers any harm[\w ]{0,40}), (?:it"
    rf"|the target) can repeat {_SAVE}"
    rf"|repeats {_SAVE} whenever it takes damage(?: as well as after [\w ]{{1,90}})?"
)
def _repeats_when_hurt(said: Sentence, _: re.Match[str]) -> None:
    said.marks["repeat when hurt"] = ""


@PHRASES.add(r"^[^.]{0,150}\bis immune to [^.]{1,80}? for (?:the next )?(?P<hours>\d\d?) hours?[^.]*+")
def _immune(said: Sentence, found: re.Match[str]) -> None:
    said.marks["immune"] = f"{found['hours']} hours"
    if re.search(r"(?i)ends\b", found[0]):
        said.marks["immune after"] = ""


@PHRASES.add(
    r"ending the (?:effect|\w{5,13} condition)(?: on itself)? (?:on a success|with a successful save)"
    r"|on a success, the effect ends(?: on the target)?|(?:magically )?begins to turn to stone"
    r"|on a failed save|on a failure|or half as much damage on a successful one|half damage"
    r"|(?:the|this) reduction lasts until the \w{6,8} finishes a long rest"
    r"|the target dies if this \w{6} reduces its hit point maximum to 0"
    r"|the grapple(?:d condition)? ends|(?:which is |and )no longer grappled|isn't grappled but"
    r"|(?:(?:at risk of |is )suffocating|unable to breathe|can't breathe)(?: unless it can breathe water)?"
    r"|if the [\w ]{2,30} dies, (?:an?|any|the) swallowed \w{6,8} (?:is no longer|no longer has) .*"
)
def _follows_from_the_rest(_: Sentence, __: re.Match[str]) -> None:
    """These words add nothing to the nodes that the other phrases give."""

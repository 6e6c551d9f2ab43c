"""What people write about who is enrolled."""

import re

from sayso.bot.roster.letters import Enrolling, Errand
from sayso.core.messages import Said

_CODE = r"(?P<code>[0-9a-z]{4}-[0-9a-z]{4}-[0-9a-z]{4})"
_FORMS = {
    Errand.REDEEM: rf"(?:/?(?:enroll?|start|link)|注册|註冊|[绑綁]定)? ?{_CODE}(?: ?(?:as|[为為]) ?(?P<words>\S+))?",
    Errand.ASK: r"(?:(?:please |i(?:'d like to| want to)? |can i |may i )?"
    r"(?:request|need|want|ask for|get|have) access(?: please)?"
    r"|(?:我[要想]?)?申[请請](?:使用|[开開]通|[权權]限)+)(?: ?[:,] ?(?P<words>.*))?",
    Errand.LINK: r"link (?:my |an?other |an )*accounts?|[绑綁]定(?:其他|另一[个個])?[账帳][号號]",
    Errand.LIST: r"(?:show |list )(?:the )?(?:enrolled )?people|who is enrolled|(?:查看)?人[员員]名[单單]",
    Errand.REMOVE: r"(?:remove person|移除人[员員]) ?(?P<words>\S+)",
}
_COMPILED = {errand: re.compile(form, re.IGNORECASE | re.DOTALL) for errand, form in _FORMS.items()}
_ANY = re.compile("|".join(re.sub(r"\?P<\w+>", "?:", form) for form in _FORMS.values()), re.IGNORECASE | re.DOTALL)
_LONGEST_NOTE = 300


def errand_of(text: str, said: Said, person: str, language: str) -> Enrolling | None:
    text = text.strip(" .。!?`")
    for errand, pattern in _COMPILED.items() if _ANY.fullmatch(text) else ():
        if match := pattern.fullmatch(text):
            found = match.groupdict("")
            words, code = found.get("words", "")[:_LONGEST_NOTE], found.get("code", "").upper()
            return Enrolling(errand, person, said.account, said.name, said.chat, language, words, code)
    return None

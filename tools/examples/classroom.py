"""Keeps off a classroom screen what a teacher would not want there: obscenity, slurs and personal details."""

import re

_OBSCENE = r"""
    \w*fuck\w* \w*shit\w* \w*bitch\w* bastards? cunts? twats? wank\w* piss\w* crap\w* \w*damn\w*
    (?:dumb|jack|bad|smart)?ass(?:es|holes?)? arse\w* bollocks wtf suck(?:s|ed|ing)? dick(?:s|heads?)
    cocks? puss(?:y|ies)
"""
_SEXUAL = r"""
    \w*porn\w* \w*sex(?:y|ual\w*|iest)? xxx+\w* erotic\w* nud(?:e|es|ity) naked topless orgasm\w* org(?:y|ies) horny
    slut\w* whor\w* hookers? prostitut\w* incest\w* rap(?:e|ed|es|ing|ists?) p(?:a?e)dophil\w* molest(?:ed|er\w*)
    penis\w* penile vagina\w* genital\w* testic\w* breasts? boobs? tits? nipples? anal cum cumshots? blowjobs?
    masturbat\w* ejaculat\w* dildos? fetish\w* bondage bestiality lolitas? viagra pheromones? aphrodisiacs? libido
"""
_SLURS = r"""
    nigg\w* negro\w* mulatto\w* darkies coolies? chinam[ae]n chinks? japs? gooks? kikes? spics? wetbacks? orientals
    mongolians? asiatics? savages? savagery squaws? redskins? red\sm[ae]n half-?breeds? heathens? gyps(?:y|ies)
    eskimos? colored\s(?:m[ae]n|people|races?|persons?|citizens?|population) (?:inferior|superior|white)\sraces?
    uncivilized barbarians? fag(?:got)?s? dykes? trann(?:y|ies) retard(?:s|ed)? imbeciles? idiots? morons? lunatics?
    cripples? midgets? feeble-?minded
"""
_UNFIT = re.compile(rf"\b(?:{'|'.join((_OBSCENE + _SEXUAL + _SLURS).split())})\b|\b[a-z]{{1,2}}\*\*")

_DOMAIN = r"[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|edu|gov|biz|info|ie|uk|de|au|ca|ru)\b"
_MASKS = {
    "[link]": re.compile(r"(?:(?:https?|ftp)://|\bwww\.)\S+", re.IGNORECASE),
    "[email]": re.compile(r"(?:mailto:)?[\w.+=%-]+ ?@ ?[\w-]+(?:\.[\w-]+)*"),
    "[site]": re.compile(rf"\b{_DOMAIN}(?:/\S*)?|\b\d{{1,3}}(?:\.\d{{1,3}}){{3}}\b", re.IGNORECASE),
    # Seven or more digits with the usual separators, unless they start as a date does.
    "[phone]": re.compile(r"(?<![\w$.,:/-])(?!\d{4}-\d\d-\d\d\b|\d\d-\d\d-\d{4}\b)\+?\(?\d(?:[ ().-]{0,3}\d){6,}"),
    "[address]": re.compile(
        r"\b\d{1,5}(?: [A-Z][\w.]*){1,3} (?:Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Drive|Lane)\b"
        r"|\bP\.? ?O\.? Box \d+|\b[A-Z]{1,2}\d\d? \d[A-Z]{2}\b"
    ),
}


def is_fit(text: str) -> bool:
    """Errs towards no: losing a harmless row costs nothing."""
    return not _UNFIT.search(text.lower())


def masked(text: str) -> str:
    """
    >>> masked("Write to ann@example.org or ring (555) 010-2030 by 2002-08-22.")
    'Write to [email] or ring [phone] by 2002-08-22.'
    """
    for mask, pattern in _MASKS.items():
        text = pattern.sub(mask, text)
    return text

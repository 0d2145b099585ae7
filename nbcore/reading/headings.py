"""What the name of a column, a sheet or a folder says about its contents."""

import re
from enum import Enum, auto
from functools import lru_cache

from nbcore.unicode_text import normal_form


class Hint(Enum):
    TEXT = auto()
    TITLE = auto()
    """A text column, but seldom the main one."""
    LABEL = auto()
    GROUPING = auto()
    """A label, unless there is a better one."""
    SCALE = auto()
    """A grouping if it has few values, and otherwise a detail."""
    DETAIL = auto()
    """A label only if nothing else is."""
    BOOKKEEPING = auto()
    """Neither text nor label."""


_WORDS = {
    Hint.TEXT: """text message msg body content description desc review comment sentence tweet document doc utterance
        question query feedback narrative abstract article post sms phrase complaint transcript input statement
        instruction prompt transcription anliegen freitext 描述
        texte texto testo tekst metin nachricht inhalt beschreibung kommentar mensaje mensagem messaggio descripcion
        descricao descrizione omschrijving comentario commentaire avis frase yorum mesaj tresc opis
        текст сообщение отзыв описание 文本 内容 评论 正文 句子 本文 テキスト 텍스트 내용 النص نص متن ข้อความ""",
    Hint.TITLE: """title subject summary headline note remark answer response reply detail resolution email mail
        titel betreff titre sujet objet titulo asunto titolo заголовок 标题 タイトル 件名 제목""",
    Hint.LABEL: """label class category categories classification target sentiment intent topic polarity y
        gold kategorie klasse categorie classe etiquette categoria clase etiqueta etichetta rotulo kategori
        etiket kategoria etykieta sentimiento sentimento метка класс категория тональность 标签 类别 分类 標籤 類別
        ラベル カテゴリ 分類 라벨 분류 التصنيف الفئة برچسب""",
    Hint.GROUPING: """type tag cat group queue team department language lang genre emotion spam rating star
        theme kind section product component reason outcome result output choice annotation accept verdict
        typ thema tipo tema abteilung gruppe equipe equipo departamento departement тема тип отдел 类型 部门 種別""",
    Hint.SCALE: "score overall grade bewertung puntuacion nota оценка 评分 評価",
    Hint.DETAIL: """status state priority severity urgency channel source author user agent assignee owner customer
        reporter country city region location gender version name file filename coder annotator rater html
        prioritat bearbeiter kanal statut priorite canal estado prioridad prioridade stato статус приоритет автор
        状态 优先级 担当者 優先度""",
    Hint.BOOKKEEPING: """id idx index uuid guid key no nr num number unnamed row date time timestamp datetime created
        updated year month day url link path phone split fold train training confidence probability
        predicted prediction count total length len age price amount likes votes views retweets
        datum fecha nummer дата номер 日期 时间 编号 日付 番号""",
}
_HINTS = {word: hint for hint, words in _WORDS.items() for word in words.split()}
_NUMBERING = {"id", "idx", "index", "no", "nr", "num", "number"}
_PREDICTED = {"pred", "predicted", "prediction", "predictions", "suggestion", "suggestions"}
_ABOUT_ANOTHER_COLUMN = {"confidence", "probability", "count", "total", "length", "len"}
_OF_A_STATUS = {"status", "estado", "statut", "etat", "stato", "статуса"}
_ANSWERING = {"reply", "response", "answer", "resolution"}
_WORD = re.compile(r"[^\W\d_]+")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
LONGEST_HEADING = 60
SPLIT = re.compile(r"(?i)(?<![a-z])(train(ing)?|test(ing)?|dev|val|valid|validation|eval)(?![a-z])")


def words_of(name: str) -> list[str]:
    """
    >>> words_of("ticketID"), words_of("Catégorie_2")
    (['ticket', 'id'], ['categorie'])
    """
    spaced = _CAMEL_HUMP.sub(" ", name[:200]).lower()
    return _WORD.findall(normal_form("NFC", re.sub("[\u0300-\u036f]", "", normal_form("NFKD", spaced))))


def _known(word: str) -> Hint | None:
    return _HINTS.get(word) or _HINTS.get(word.removesuffix("s"))


def _known_ending(word: str) -> Hint | None:
    """The hint of a compound word's last part, as in German or Chinese. Short endings match by chance: "context"."""
    endings = (word[at:] for at in range(2, len(word)))
    return next((_HINTS[ending] for ending in endings if ending in _HINTS and len(ending.encode()) > 5), None)


@lru_cache(maxsize=1024)
def _hint(name: str) -> Hint | None:
    words = words_of(name)
    hints = [hint for word in words if (hint := _known(word) or _known_ending(word))]
    if _PREDICTED.intersection(words):
        return Hint.BOOKKEEPING
    if not hints or len(words) > 4:
        return None
    if _ABOUT_ANOTHER_COLUMN.intersection(words):
        return Hint.BOOKKEEPING
    # "label_text" and "Class Index" are labels, but "sentiment_date" is not.
    if Hint.LABEL in hints and (hints[-1] is not Hint.BOOKKEEPING or words[-1] in _NUMBERING):
        return Hint.DETAIL if _OF_A_STATUS.intersection(words) else Hint.LABEL
    if hints[-1] is Hint.TEXT and _ANSWERING.intersection(words):
        return Hint.TITLE
    if Hint.GROUPING in hints and words[-1] == "name":
        return Hint.GROUPING
    return hints[-1]


def hint_of(name: str) -> Hint | None:
    """The last known word decides, since an English compound ends in its main noun.

    >>> [hint_of(name).name for name in ("Review Text", "review_id", "Ticket type", "label_text")]
    ['TEXT', 'BOOKKEEPING', 'GROUPING', 'LABEL']
    """
    return _hint(name) if len(name) <= LONGEST_HEADING else None


def is_heading(cell: str) -> bool:
    """Whether a cell, seen alone, is a usual name for a column."""
    words = words_of(cell) if len(cell) <= LONGEST_HEADING else []
    return len(words) <= 2 and any(map(_known, words)) and not re.search(r"[\t,;|!?]|\.\s*$", cell)


def is_plain_heading(cell: str) -> bool:
    """Whether every word is usual in a column's name: true of "Review text", but not of "nice review"."""
    return cell != "Y" and is_heading(cell) and all(map(_known, words_of(cell)))

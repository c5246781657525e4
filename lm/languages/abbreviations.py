"""The words after which a full stop need not end a sentence.

The lists leave out those that are also common words, such as German "so" for Sonntag: they would join more sentences
than they save.
"""

from enum import IntEnum


class Abbreviation(IntEnum):
    """What may follow one within its sentence. Each kind allows all that the kinds before it do."""

    NONE = 0
    BEFORE_NUMBER = 1
    BEFORE_SMALL_LETTER = 2
    BEFORE_ANYTHING = 3


# These are understood in every language, since texts quote one another.
_ALWAYS = "mr mrs ms dr prof messrs mme mlle sra srta dott vs cf viz pp bzw ggf vgl nr"
# In lower case these are words that may end a sentence: "I ate a fig."
_IF_CAPITALISED = "St Sr Jr Rev Hon Capt Col Gen Lt Sgt Maj Gov Sen Rep Fig Vol Ch Mt Hr Fr Sig"
_INITIALS = "ABCDEFGHJKLMNOPQRSTUVWXYZÁÅÄÇČÉÖØŠŽŁÜАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЭЮЄІЈΑΒΓΔΕΖΘΙΚΛΜΝΞΠΡΣΤΦΧ"
_BEFORE_NUMBER = "no nos p art fig figs vol vols ch chap cap sec sect para jan feb apr aug sep sept oct nov dec"
_BEFORE_SMALL_LETTER = "al etc inc ltd corp approx dept ibid esq"

# Titles, the letters of "z. B." and others that lead into a name or a phrase. After the bar, those that may come last.
_BY_LANGUAGE = {
    "bg": "т проф доц акад гр ул бул св вж напр | г в стр др хил млн млрд лв чл ал",
    "ca": "sr srs dra mn av sta pàg núm | ex aprox tel pl s",
    "cs": "p t ing mgr mudr judr phdr doc sv např tzv tj resp ul mj | atd apod tzn str č r st odst tis mil",
    "da": "hr frk skt ca jf pga iflg vedr inkl ekskl evt eks | osv mv kl kr s stk mio mia",
    "de": "z d u v o s h i a hr hrn frl ca sog evtl inkl zzgl bspw insb geb gest hl hrsg dipl ing abb abs anm bd "
    "kap mio mrd | usw f ff ä jh jhd str tel",
    "el": "π χ κ δρ αγ βλ καθ δηλ | σελ αρ κλπ κτλ εκατ δισ",
    "en": "supt insp pres adm cpl pvt cmdr revd wm thos chas | co bros ave blvd rd st jr sr jun jul govt assn univ esp "
    "incl ft lb lbs oz yds hrs mins ed eds ca cit",
    "es": "p sr sres dra dña ud uds vd vds lic ing sta sto av avda gral excmo ilmo pág págs núm ee | uu ej aprox tel s",
    "fi": "esim ns ks vrt tri | mm jne ym yms klo n s v",
    "fr": "p MM mmes mlles mgr pr ste av bd | apr env ex éd t tél janv févr avr juil oct nov déc",
    "hi": "डॉ प्रो पं |",
    "hu": "id ifj özv pl ill kb ún vö | stb ld sz u",
    "id": "bpk drs ir hj jl kab kec yth | dll dsb dst tsb hlm",
    "is": "sr hr sbr skv ca | kl bls kr gr",
    "it": "sig sigg dott ssa avv ing arch geom rag mons cav egr cfr | ecc pag pagg es n sec tel",
    "lt": "p doc šv pvz gerb žr | kt m d g a tūkst mln psl",
    "lv": "doc sv piem sk | utt g lpp plkst milj",
    "mk": "проф ул бул св | г год итн стр др",
    "ms": "en pn tn hj jln | dll dsb hlm",
    "nb": "hr frk ca jf pga inkl evt eks | osv mv kl kr s mill",
    "nl": "dhr mevr mw drs ir ing bijv bv ca zgn resp vnl | enz blz art jl",
    "pl": "inż mgr doc hab ks św ul płk np tzw tj tzn por zob | itd itp r w s str godz tys ust proc",
    "pt": "sr srs dra profa eng exmo exma sta sto av pág págs | ex séc tel n",
    "ro": "dl dna ing sf str bd | ex pag alin lit",
    "ru": "т е проф акад доц тов ул св ср напр | см г гг в вв др пр руб коп тыс млн млрд с стр ст д п к н э рис табл",
    "sh": "gđa sv ul npr tzv tj проф др нпр тзв тј | itd god str br sl g итд год стр бр",
    "sk": "p t j ing mgr mudr judr phdr doc sv napr tzv tj resp ul | atď str č r ods tis mil",
    "sl": "g mag sv npr tj oz ul | itd ipd str št",
    "sv": "hr ca jfr resp inkl exkl ev | osv mm kl kr s",
    "tr": "doç av sn yrd bkz örn | vb vd s",
    "uk": "т проф акад доц вул св ім див напр | р рр ст м с грн тис млн млрд ін д",
    "vi": "tp ts gs pgs ths |",
}
# In these "3." means third. Only in German and Turkish is the next word often capitalised: am 3. Mai.
ORDINALS = dict.fromkeys(
    ["cs", "da", "fi", "hu", "is", "lv", "nb", "pl", "sh", "sk", "sl"], Abbreviation.BEFORE_SMALL_LETTER
)
ORDINALS |= dict.fromkeys(["de", "tr"], Abbreviation.BEFORE_ANYTHING)


def abbreviations(language: str | None) -> dict[str, Abbreviation]:
    """The kind of each, in all the ways that it may be capitalised."""
    leading, closing = _BY_LANGUAGE.get(language or "", "|").split("|")
    kinds = {
        Abbreviation.BEFORE_NUMBER: _BEFORE_NUMBER,
        Abbreviation.BEFORE_SMALL_LETTER: f"{_BEFORE_SMALL_LETTER} {closing}",
        Abbreviation.BEFORE_ANYTHING: f"{_ALWAYS} {leading} {_IF_CAPITALISED} {' '.join(_INITIALS)}",
    }
    return {word: kind for kind, words in kinds.items() for word in f"{words} {words.title()} {words.upper()}".split()}

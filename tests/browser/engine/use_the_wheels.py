"""Runs inside Pyodide, on the trimmed standard library."""

import io


def use(names):
    for name in names:
        package, _, last = name.rpartition(".")
        exec(f"from {package} import {last}" if package else f"import {last}", {})

    import chardet
    import python_calamine
    import snowballstemmer
    import xlsxwriter
    from HanTa.HanoverTagger import HanoverTagger

    for text, encodings in [
        ("Съешь же ещё этих мягких французских булок, да выпей чаю. ", ["cp1251", "koi8-r", "utf-16", "utf-32"]),
        ("今日はとても良い天気ですね。明日は雨が降るでしょう。", ["cp932", "euc-jp", "iso2022-jp"]),
        ("今天的天气非常好，我们一起去公园散步吧。", ["gb18030"]),
        ("今天的天氣非常好，我們一起去公園散步吧。", ["big5"]),
        ("오늘은 날씨가 정말 좋습니다. 내일은 비가 올 것입니다. ", ["cp949"]),
    ]:
        for encoding in encodings:
            content = (text * 5).encode(encoding)
            assert content.decode(chardet.detect(content)["encoding"]) == text * 5, encoding

    for options in ({"in_memory": True}, {"constant_memory": True}):
        buffer = io.BytesIO()
        with xlsxwriter.Workbook(buffer, options) as workbook:
            workbook.add_worksheet().write_row(0, 0, ["okapi", 1.5])
        buffer.seek(0)
        assert python_calamine.load_workbook(buffer).get_sheet_by_index(0).to_python() == [["okapi", 1.5]]

    assert snowballstemmer.stemmer("english").stemWord("grazing") == "graze"
    assert HanoverTagger("morphmodel_en.pgz").tag_sent(["the", "cat"], taglevel=0) == ["AT0", "NN1"]
    # The interpreter imports a module of its own to divide integers this long.
    assert 7**40_000 // 7**20_000 == 7**20_000

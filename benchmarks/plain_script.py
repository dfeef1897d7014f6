"""The few lines that people write instead. Usage: plain_script.py jieba|rjieba BOOK"""

import importlib
import math
import re
import sys
from collections import Counter
from pathlib import Path

cut = importlib.import_module(sys.argv[1]).cut
text = Path(sys.argv[2]).read_text("utf-8-sig")
bodies = re.split(r"(?m)^.{0,8}第[一二三四五六七八九十百零0-9]+[回章].{0,30}$", text)[1:] or [text]
counts = [Counter(word for word in cut(body) if len(word) > 1) for body in bodies]
df = Counter(word for chapter in counts for word in chapter)
scores = ((n * math.log2(len(counts) / df[word]), word) for word, n in counts[0].items())
print(sorted(scores, reverse=True)[:20])

package samovar.result;

import java.util.List;

/** The readings of a step that stands for many: the last one's, after some of those before it.  */
public record Stride(ReadingRows earlier, Results last) implements Results {
    @Override
    public List<ResultField> fields() {
        return last.fields();
    }
}

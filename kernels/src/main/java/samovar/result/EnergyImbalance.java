package samovar.result;

import java.util.List;

/** The heat that a run has made or lost, as a share of the heat that it moved. */
public record EnergyImbalance(double share) implements Results {
    @Override
    public List<ResultField> fields() {
        return fields("energy");
    }

    /** Named after what is conserved. */
    public List<ResultField> fields(String conserved) {
        return List.of(ResultField.Kind.DETAIL.field(share, conserved + "-imbalance"));
    }
}

package samovar.physics.reduced;

import samovar.physics.equation.Dependence;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;

/** What a reduced model needs of a heat problem. */
public final class Linearity {
    private Linearity() {}

    /** Whether a model is C du/dt = −K u + f, with K symmetric, and none of C, K and f varying. */
    public static boolean holds(HeatModel model) {
        return model.flow() == null
                && EnthalpyLaw.isLinear(model)
                && model.controls().isEmpty()
                && model.circuit().terminals().isEmpty()
                && !Dependence.of(model, Quantity.Variable.TEMPERATURE).any()
                && !Dependence.of(model, Quantity.Variable.TIME).any();
    }
}

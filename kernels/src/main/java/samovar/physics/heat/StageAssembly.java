package samovar.physics.heat;

import java.util.EnumMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Field;
import samovar.physics.equation.Advection;
import samovar.physics.equation.Checked;
import samovar.physics.equation.DiffusionEquation;
import samovar.physics.equation.EnthalpyLaw;
import samovar.physics.equation.EquationFields;
import samovar.physics.equation.ModelStatistics;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.heat.ImplicitStage.Slot;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Timing;
import samovar.reduce.Any;

/**
 * A chunk's part in the stages of a time step: it sets m and b for each, and keeps the heat that each has gained. Between
 * steps it holds nothing that it cannot work out again.
 *
 * <p>A stage is closed by whichever job comes next, which saves it one of its own.
 */
final class StageAssembly {
    private static final Attachment<StageAssembly> KEY = Attachment.of(StageAssembly.class);

    private final Chunk chunk;
    private final DiffusionEquation equation;
    private final EquationFields fields;
    /** What boundaries, sources and the flow gave in each stage of the step, by the slot that it filled. */
    private final EnumMap<Slot, EnergyBalance> supplied = new EnumMap<>(Slot.class);

    /** The stage whose terms the chunk holds, and whether U is the answer to it and has yet to be kept. */
    private @Nullable ImplicitStage latest;

    private boolean isOpen;
    private boolean isInStep;

    private StageAssembly(DiffusionEquation equation) {
        this.chunk = equation.chunk();
        this.equation = equation;
        this.fields = equation.fields();
    }

    /** Gives a chunk an equation and its assembly, in place of any others. */
    static DiffusionEquation attach(CellGeometry geometry, HeatModel model, double reference) {
        DiffusionEquation equation = DiffusionEquation.attach(geometry, model, reference, fieldsOf(model));
        geometry.chunk().attach(KEY, new StageAssembly(equation));
        return equation;
    }

    static StageAssembly of(Chunk chunk) {
        return chunk.attachment(KEY);
    }

    static EquationFields fieldsOf(HeatModel model) {
        Timing timing = model.timing();
        return (timing == null ? model.flow() == null : timing.isExplicit())
                ? EquationFields.INSTANT
                : EquationFields.IMPLICIT;
    }

    DiffusionEquation equation() {
        return equation;
    }

    /** Sets U to the state in a slot. The first stage of a step starts from U as it is. */
    void beginFrom(Slot from) {
        boolean holdsIt = !isInStep || (isOpen && Objects.requireNonNull(latest).into() == from);
        close();
        if (!isInStep) {
            chunk.assign(ImplicitStage.START, Field.U);
            isInStep = true;
        }
        if (!holdsIt) {
            setTemperature(from.gained());
        }
    }

    /** In its place, for a later stage: sets U by a guess at what the cells will gain. */
    void beginAt(Expression guess) {
        close();
        setTemperature(guess);
    }

    /** Sets m, K and b, with the terms that depend on T taken at U. Says whether m or K has changed. */
    Checked<Any> assemble(ImplicitStage stage, ModelStatistics statistics) {
        equation.update(stage.moment(), statistics);
        boolean changed = equation.takeOperatorChange()
                || latest == null
                || latest.dt() != stage.dt()
                || (!stage.isSteady() && !EnthalpyLaw.isLinear(equation.model()));
        if (stage.isSteady() && fields.storesHeat()) {
            chunk.assign(fields.operator().diagonal(), fields.exchangeConductance());
            chunk.assign(Field.B, fields.load());
            changed = true;
        }
        if (!stage.isSteady()) {
            EnthalpyLaw law = equation.enthalpy();
            double rate = 1 / stage.dt();
            if (changed) {
                chunk.assign(
                        fields.operator().diagonal(),
                        law.capacity().times(rate).times(law.slope(Field.U)).plus(fields.exchangeConductance()));
            }
            Expression held = law.tangentOffset(Field.U, ImplicitStage.START)
                    .plus(stage.from().gained());
            chunk.assign(Field.B, held.times(rate).plus(fields.load()).plus(ofFlow(Advection.gain(fields))));
        }
        Checked<Any> outcome = equation.checked(new Any(changed));
        latest = outcome.fault() == null ? stage : null;
        isOpen = latest != null && !stage.isSteady();
        return outcome;
    }

    /** Keeps the answer to the latest stage, and adds up the heat that it was given. */
    void close() {
        ImplicitStage stage = latest;
        if (isOpen && stage != null) {
            if (Slot.STORED.contains(stage.into())) {
                chunk.assign(stage.into().field(), gained());
            }
            book(stage.into(), stage.dt());
        }
        isOpen = false;
    }

    /** Adds up the heat that comes from outside the solid in so many seconds at U. */
    void book(Slot slot, double seconds) {
        supplied.put(slot, EnergyBalance.supplied(equation, ofFlow(Advection.entering(fields)), seconds));
    }

    /** Sets U to where each cell has gained so much since the start of the step. */
    void setTemperature(Expression gained) {
        if (gained.is(0)) {
            chunk.assign(Field.U, ImplicitStage.START);
        } else {
            equation.enthalpy().invert(Field.U, equation.enthalpy().levelAfter(ImplicitStage.START, gained));
        }
    }

    /** Ends a step at U. Returns the heat that it stored, under the start, and what each stage was given. */
    EnumMap<Slot, EnergyBalance> endStep() {
        close();
        EnumMap<Slot, EnergyBalance> ofStep = new EnumMap<>(supplied);
        ofStep.put(Slot.START, EnergyBalance.stored(chunk, gained()));
        supplied.clear();
        isInStep = false;
        return ofStep;
    }

    /** A field of the flow's, or 0 if there is none. */
    Expression ofFlow(Field field) {
        return equation.model().flow() == null ? Expression.of(0) : field;
    }

    private Expression gained() {
        return equation.enthalpy().gained(Field.U, ImplicitStage.START);
    }
}

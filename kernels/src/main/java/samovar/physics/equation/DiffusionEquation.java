package samovar.physics.equation;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import samovar.chunk.Attachment;
import samovar.chunk.Chunk;
import samovar.device.Expression;
import samovar.device.Operator;
import samovar.grid.Box;
import samovar.grid.Side;
import samovar.physics.Diffusant;
import samovar.physics.geometry.CellGeometry;
import samovar.physics.geometry.PlacedModel;
import samovar.physics.integral.Moment;
import samovar.physics.model.HeatModel;
import samovar.physics.model.Quantity;
import samovar.physics.model.Ramp;
import samovar.reduce.Summary;

/**
 * The finite-volume form of ∇·(k∇T) + q on one chunk: the watts that each cell gets are
 *
 * <pre>Σ_faces K (u_neighbour − u) + load − G u,    with u = T − reference.</pre>
 *
 * It keeps K, G and the load on the device, and {@link #update} works out again only those that have changed. Terms that
 * are not linear in T are replaced by their tangent at the u that the chunk holds.
 *
 * <p>A value that is out of its range throws nothing here. It is noted, and reaches the driver through {@link #checked}.
 */
public final class DiffusionEquation {
    private final Chunk chunk;
    private final CellGeometry geometry;
    private final HeatModel model;
    private final double reference;
    private final EquationFields fields;
    private final Dependence onTime;
    private final Dependence onTemperature;
    private final Conduction conduction;
    private final BoundaryTerms boundaries;
    private final Sources sources;
    private final Quadratures quadratures;
    private final AtomicReference<@Nullable Fault> fault = new AtomicReference<>();

    private @Nullable EnthalpyLaw enthalpy;
    private @Nullable Advection advection;
    private Expression held = Expression.of(0);
    private Expression active = Expression.of(1);

    /** When K, and G with the load, were worked out; null if they have to be whatever the time. */
    private @Nullable Moment conductionTime;

    private @Nullable Moment exchangeTime;
    private boolean hasNewOperator;

    private DiffusionEquation(CellGeometry geometry, HeatModel model, double reference, EquationFields fields) {
        this.chunk = geometry.chunk();
        this.geometry = geometry;
        this.model = model;
        this.reference = reference;
        this.fields = fields;
        onTime = Dependence.of(model, Quantity.Variable.TIME);
        onTemperature = Dependence.of(model, Quantity.Variable.TEMPERATURE);
        quadratures = new Quadratures(model.grid());
        conduction = new Conduction(geometry, model, fields, reference);
        boundaries = new BoundaryTerms(geometry, model, reference, conduction);
        sources = new Sources(geometry, model, fields, reference);
    }

    /** Gives a chunk an equation, in place of any other with that operator. The model has the geometry's shapes. */
    public static DiffusionEquation attach(
            CellGeometry geometry, HeatModel model, double reference, EquationFields fields) {
        return geometry.chunk()
                .attach(key(fields.operator()), new DiffusionEquation(geometry, model, reference, fields));
    }

    public static DiffusionEquation of(Chunk chunk, Operator operator) {
        return chunk.attachment(key(operator));
    }

    /** That of a problem with one unknown. */
    public static DiffusionEquation of(Chunk chunk) {
        return of(chunk, Operator.MAIN);
    }

    public Chunk chunk() {
        return chunk;
    }

    public CellGeometry geometry() {
        return geometry;
    }

    public HeatModel model() {
        return model;
    }

    public double reference() {
        return reference;
    }

    /** S of each cell's material. It is 1 for heat, and in void. */
    public Expression solubility() {
        return geometry.materials()
                .lookUp(label -> PlacedModel.isSolid(label)
                        ? model.materials().get(PlacedModel.material(label)).solubility()
                        : 1);
    }

    /** What is reported of a u, less the {@link #datum}: u itself, or the concentration S T. */
    public Expression reading(Expression u) {
        return model.diffusant() == Diffusant.HEAT ? u : solubility().times(u.plus(reference));
    }

    /** What readings are counted from. */
    public double datum() {
        return model.diffusant() == Diffusant.HEAT ? reference : 0;
    }

    public EquationFields fields() {
        return fields;
    }

    /** As last updated. */
    public Conduction conduction() {
        return conduction;
    }

    /** As last updated. */
    public BoundaryTerms boundaries() {
        return boundaries;
    }

    public EnthalpyLaw enthalpy() {
        if (enthalpy == null) {
            enthalpy = new EnthalpyLaw(geometry, model, fields, reference, sampler(0));
        }
        return enthalpy;
    }

    /** For a model that has a flow. */
    public Advection advection() {
        if (advection == null) {
            advection = new Advection(this);
        }
        return advection;
    }

    /** From the next update on, ties the cells where this is above 0 to their present u, as firmly as to their neighbours. */
    public void hold(Expression cells) {
        held = cells;
        forget();
    }

    /** From the next update on, leaves out the cells where this is not above 0: a solver leaves them as they are. */
    public void restrictTo(Expression cells) {
        active = cells;
        forget();
    }

    /** From the next update on, the model's controls take these courses. */
    public void steer(List<Ramp> controls) {
        if (quadratures.steer(controls)) {
            conductionTime = onTime.conductance() ? null : conductionTime;
            exchangeTime = null;
            if (Dependence.flow(model).anyMatch(Quantity::isControlled)) {
                advection().forget();
            }
        }
    }

    /** Brings every term to a moment, and to the u that the chunk holds. */
    public void update(Moment time, ModelStatistics statistics) {
        updateConduction(time);
        if (model.timing() != null || model.flow() != null) {
            enthalpy().check(sampler(time));
        }
        if (!isStale(exchangeTime, time, Dependence::load)) {
            return;
        }
        boolean withConductance = isStale(
                exchangeTime == null ? null : exchangeTime.ofCoefficients(),
                time.ofCoefficients(),
                Dependence::exchangeConductance);
        if (withConductance) {
            chunk.assign(fields.exchangeConductance(), Expression.of(0));
        }
        sources.setLoad(sampler(time), statistics, withConductance);
        Reactions.addTo(this, sampler(time), withConductance);
        boundaries.addTo(fields, withConductance);
        Expression coupled = chunk.attachment(Coupling.Heat.key(fields.operator()), () -> any -> Expression.of(0))
                .watts(sampler(time.time()));
        if (!coupled.is(0)) {
            chunk.assign(fields.load(), fields.load().plus(coupled));
        }
        if (!held.is(0)) {
            Expression tie = Side.ALL.stream()
                    .map(conduction::conductance)
                    .reduce(Expression.of(0), Expression::plus)
                    .where(held);
            chunk.assign(fields.load(), fields.load().plus(tie.times(fields.unknown())));
            chunk.assign(
                    fields.exchangeConductance(),
                    fields.exchangeConductance().plus(withConductance ? tie : Expression.of(0)));
        }
        if (!active.is(1)) {
            chunk.assign(
                    fields.exchangeConductance(), fields.exchangeConductance().where(active));
            chunk.assign(fields.load(), fields.load().where(active));
        }
        exchangeTime = time;
        hasNewOperator |= withConductance;
    }

    /** The part of an update that needs no figure from other chunks: K, and what lies behind each boundary face. */
    public void updateConduction(Moment time) {
        boundaries.sampleAt(sampler(time));
        if (isStale(conductionTime, time.ofCoefficients(), Dependence::conductance)) {
            conduction.update(sampler(time), active);
            boundaries.takeConductivities(fields.unknown());
            conductionTime = time.ofCoefficients();
            hasNewOperator = true;
        }
    }

    /** Whether K or G has changed since this was last asked. */
    public boolean takeOperatorChange() {
        boolean changed = hasNewOperator;
        hasNewOperator = false;
        return changed;
    }

    /** A summary for the driver, with the first fault since the last one. Terms that met a fault are not trusted again. */
    public <S extends Summary<S>> Checked<S> checked(S summary) {
        Fault found = fault.getAndSet(null);
        if (found != null) {
            forget();
        }
        return new Checked<>(summary, found);
    }

    /** Evaluates quantities at a time and at the temperatures that the chunk holds, and notes their faults here. */
    public Sampler sampler(double time) {
        return sampler(Moment.at(time));
    }

    Sampler sampler(Moment time) {
        return new Sampler(
                model.grid(),
                time,
                this::temperatures,
                found -> fault.accumulateAndGet(found, Fault::first),
                quadratures);
    }

    Sources sources() {
        return sources;
    }

    private double[] temperatures(Box box) {
        double[] temperatures = chunk.read(fields.unknown(), box);
        Arrays.setAll(temperatures, at -> reference + temperatures[at]);
        return temperatures;
    }

    private boolean isStale(@Nullable Moment then, Moment now, Predicate<Dependence> term) {
        return then == null || term.test(onTemperature) || (!then.equals(now) && term.test(onTime));
    }

    /** Has the next update work out every term. */
    public void forget() {
        conductionTime = null;
        exchangeTime = null;
    }

    private static Attachment<DiffusionEquation> key(Operator operator) {
        return new Attachment<>(DiffusionEquation.class, operator.name());
    }
}

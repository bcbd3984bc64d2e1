package samovar.run;

import java.util.ArrayList;
import java.util.List;
import samovar.input.Case;
import samovar.input.OutputSettings;
import samovar.output.History;
import samovar.output.ImpedanceFiles;
import samovar.output.PngFields;
import samovar.output.VtkFields;
import samovar.output.ZarrFields;
import samovar.output.report.Report;
import samovar.physics.Step;
import samovar.physics.reduced.Impedance;
import samovar.storage.Location;

/** The observers that fill a run's folder. */
final class Writers {
    private Writers() {}

    static Observer of(Case input, Location folder) {
        List<Observer> writers = new ArrayList<>();
        writers.add(new HistoryWriter(new History(input.problem().grid().axes(), folder)));
        for (OutputSettings.Format format : input.output().formats()) {
            IndexThrottle index = new IndexThrottle(folder);
            writers.add(new FrameObserver(
                    input,
                    switch (format) {
                        case ZARR -> new ZarrFields(input, folder, index);
                        case VTK -> new VtkFields(input.output().variables(), folder, index);
                        case PNG -> new PngFields(input.name(), folder);
                    }));
            writers.add(index);
        }
        writers.add(new Observer() {
            @Override
            public void stepTaken(Step step, StepCost cost) {
                if (step.readings() instanceof Impedance found) {
                    ImpedanceFiles.write(found, folder);
                }
            }
        });
        writers.add(new ReportWriter(input, new Report(), folder));
        return new Observers(writers);
    }
}

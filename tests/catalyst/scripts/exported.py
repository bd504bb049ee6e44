# script-version: 2.0
"""Laid out as ParaView's Save Catalyst State does it: a reader stands for the channel."""

from paraview import catalyst, simple

view = simple.CreateView("RenderView")
view.ViewSize = [320, 240]
view.CameraPosition = [0.005, 0.01, 0.05]
view.CameraFocalPoint = [0.005, 0.01, 0.001]

cut = simple.XMLRectilinearGridReader(registrationName="cut", FileName=["/nowhere/cut.vtr"])
cut.PointArrayStatus = ["E", "H"]
strength = simple.Calculator(registrationName="Strength", Input=cut)
strength.ResultArrayName = "strength"
strength.Function = "mag(E)"

display = simple.Show(strength, view)
display.Representation = "Surface"
display.ColorArrayName = ["POINTS", "strength"]
display.LookupTable = simple.GetColorTransferFunction("strength")
display.LookupTable.RescaleTransferFunction(0, 1e8)

picture = simple.CreateExtractor("PNG", view, registrationName="PNG1")
picture.Trigger = "TimeStep"
picture.Trigger.Frequency = 60
picture.Writer.FileName = "view_{timestep:06d}.png"
picture.Writer.ImageResolution = [320, 240]

data = simple.CreateExtractor("VTR", strength, registrationName="VTR1")
data.Trigger = "TimeStep"
data.Writer.FileName = "strength_{timestep:06d}.pvtr"
data.Writer.DataMode = "Binary"

options = catalyst.Options()
options.GlobalTrigger = "TimeStep"
options.ExtractsOutputDirectory = "datasets"

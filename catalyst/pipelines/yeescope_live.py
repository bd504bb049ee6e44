"""The Catalyst script behind `--live`: it offers every channel to a listening ParaView."""

from paraview import catalyst

options = catalyst.Options()
options.EnableCatalystLive = 1
(options.CatalystLiveURL,) = catalyst.get_args()

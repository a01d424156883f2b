// Adds the roll tables in DATA to this world, in a new folder.
const folder = await Folder.create({ name: "Takedowns", type: "RollTable", sorting: "m" });
await RollTable.createDocuments(DATA.map((table, sort) => ({ ...table, sort, folder: folder.id })));
ui.notifications.info(`Added ${DATA.length} roll tables.`);
